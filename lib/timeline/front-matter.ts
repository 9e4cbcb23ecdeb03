import matter from "gray-matter";

/** The version of the day and thread file formats. */
export const FORMAT = 1;

const FRONT_MATTER = /^(?:[ \t]*\r?\n)*---[ \t]*\r?\n(?:[\s\S]*?\n)?---[ \t]*(?:\r?\n|$)/;

export interface SplitFile {
  /** The byte-order mark and the front matter, as they stand. */
  front: string;
  fields: Record<string, unknown>;
  body: string;
}

export function splitFrontMatter(text: string): SplitFile {
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  // Only a bare `---` opens it here: after `---js`, gray-matter would run what follows.
  const block = text.slice(mark.length).match(FRONT_MATTER)?.[0] ?? "";
  return { front: mark + block, fields: block ? readFields(block) : {}, body: text.slice(mark.length + block.length) };
}

export function checkFormat(path: string, fields: Record<string, unknown>): void {
  if (Number(fields.format) > FORMAT) throw new Error(`${path} was written by a newer ccrecall. Update this one.`);
}

function readFields(block: string): Record<string, unknown> {
  try {
    // Any options turn off gray-matter's cache, which keeps every text it has seen.
    return { ...matter(block.trimStart(), {}).data };
  } catch {
    // Front matter that is not YAML is the user's own business, and stays as it is.
    return {};
  }
}
