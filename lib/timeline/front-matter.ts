import matter from "gray-matter";

/** The version of the day and thread file formats. */
export const FORMAT = 1;

const FRONT_MATTER = /^(?:[ \t]*\r?\n)*---[ \t]*\r?\n(?:[\s\S]*?\n)?---[ \t]*(?:\r?\n|$)/;

/** A `#` after a space begins a comment, unless it is within quotes. */
const COMMENT = /^(?:"[^"]*"|'[^']*'|[^"'])*?([ \t]+#.*)/;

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

/** Sets or removes one key. Every other line stays byte for byte, and so do the comments on the key's own lines. */
export function setField(front: string, key: string, value: string | string[] | undefined): string {
  const lines = front.split(/(?<=\n)/);
  const closing = lines.length - 1;
  const found = lines.findIndex((line) => new RegExp(`^["']?${key}["']?\\s*:`).test(line));
  const start = found < 0 ? closing : found;
  const next = lines.findIndex((line, index) => index > start && !/^(?:[\s#\]]|-\s)/.test(line));
  const old = found < 0 ? [] : lines.slice(start, next);
  const newline = front.includes("\r\n") ? "\r\n" : "\n";
  const [comment = "", ...later] = old.map((line) => line.match(COMMENT)?.[1] ?? "");
  const own = `${value === undefined ? "" : formatField(key, value)}${comment}`.trimStart();
  const kept = old
    .slice(1)
    .flatMap((line, index) =>
      /^\s*(?:#|$)/.test(line) ? [line] : later[index] ? [later[index].trimStart() + newline] : [],
    );
  const edited = lines.toSpliced(start, old.length, ...(own ? [own + newline] : []), ...kept).join("");
  // YAML can be laid out in ways that this does not follow. Such front matter is left alone.
  return "format" in splitFrontMatter(edited).fields ? edited : front;
}

function formatField(key: string, value: string | string[]): string {
  const yaml = matter.stringify("", { [key]: value }, { lineWidth: -1, flowLevel: 1 } as object);
  return yaml.trim().split("\n").slice(1, -1).join("\n");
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
