import { join, sep } from "node:path";
import { listFolder } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { saveIfUnchanged } from "../system/replace-file.ts";
import { renameSync } from "../system/retrying-fs.ts";
import { escapeInline, unescapeInline } from "../text/markdown.ts";
import { CONFLICT_COPY } from "./conflicts.ts";
import { readUtf8 } from "./day-file.ts";
import { formatSlotField, parseSlotField } from "./entry.ts";
import { checkFormat, FORMAT, setField, splitFrontMatter } from "./front-matter.ts";
import { type GeneratedSection, readGeneratedSection } from "./generated-section.ts";
import { decodeField, encodeField, formatMarker, hashWording, splitMarker } from "./marker.ts";
import { type Block, endLines, isListItem, linesOf, type Section, splitSections } from "./sections.ts";

const STATE_HEADING = /^##\s+(?:current )?state\b/i;
const ENTRIES_HEADING = /^##\s+entries\b/i;

/** A thread's file. Like a day file, it is written back byte for byte wherever it is not replaced. */
export interface ThreadFile {
  slug: string;
  front: string;
  fields: Record<string, unknown>;
  sections: Section[];
  usesCrlf: boolean;
  /** What was read, and under which name. Without it, saving expects that there is no such file yet. */
  original?: { slug: string; text: string | undefined };
}

/** A line that stands for an entry of the log. */
export interface ThreadLine {
  session: string;
  from: number;
  to: number;
  block: Block;
}

export function threadFileName(slug: string): string {
  return `threads/${slug}.md`;
}

export function threadFilePath(slug: string): string {
  return `${paths.timeline}${sep}threads${sep}${slug}.md`;
}

export function listThreadFiles(): string[] {
  const names = listFolder(join(paths.timeline, "threads")).filter((name) => !CONFLICT_COPY.test(name));
  return names.flatMap((name) => name.match(/^([^._].*)\.md$/)?.[1] ?? []);
}

export function readThreadFile(slug: string): ThreadFile {
  const text = readUtf8(threadFilePath(slug))?.toString();
  return { ...parseThreadFile(slug, text ?? ""), original: { slug, text } };
}

export function newThreadFile(slug: string, name: string): ThreadFile {
  return parseThreadFile(slug, `---\nformat: ${FORMAT}\n---\n# ${escapeInline(name)}\n\n## State\n\n## Entries\n`);
}

export function parseThreadFile(slug: string, text: string): ThreadFile {
  const { front, fields, body } = splitFrontMatter(text);
  checkFormat(threadFilePath(slug), fields);
  return {
    slug,
    front,
    fields,
    sections: splitSections(body, (line) => ENTRIES_HEADING.test(line)),
    usesCrlf: text.includes("\r\n"),
  };
}

/** It throws if someone else has saved the file since it was read. A thread whose slug has changed is moved. */
export function saveThreadFile(file: ThreadFile): void {
  const { slug, front, sections, original } = file;
  const text = front + sections.flatMap(linesOf).join("\n");
  saveIfUnchanged(threadFilePath(original?.slug ?? slug), original?.text, text);
  // Moved, not copied: a crash must not leave the thread there under both names.
  if (original && original.slug !== slug) renameSync(threadFilePath(original.slug), threadFilePath(slug));
  file.original = { slug, text };
}

export function removeThreadFile({ original }: ThreadFile): void {
  if (original) saveIfUnchanged(threadFilePath(original.slug), original.text, undefined);
}

/** Another tool's thread, or a note of the user's, is read but never written. */
export function isOurs({ fields }: ThreadFile): boolean {
  return "format" in fields;
}

export function nameOf(file: ThreadFile): string {
  return unescapeInline(findTitle(file)?.lines[0]?.slice(1).trim() ?? "") || file.slug;
}

export function setName(file: ThreadFile, name: string): void {
  const lines = endLines(file, [`# ${escapeInline(name)}`]);
  const title = findTitle(file);
  if (title) title.lines = lines;
  else file.sections[0]?.blocks.unshift({ lines });
}

export function listField({ fields }: ThreadFile, key: string): string[] {
  return [fields[key] ?? []].flat().map(String);
}

/** Only the keys whose values change are written. */
export function setFields(file: ThreadFile, changes: Record<string, string | string[] | undefined>): void {
  const spell = (value: unknown): string =>
    value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? "");
  const changed = Object.entries(changes).filter(([key, value]) => spell(file.fields[key]) !== spell(value));
  for (const [key, value] of changed) file.front = setField(file.front, key, value?.length ? value : undefined);
  if (changed.length > 0) file.fields = splitFrontMatter(file.front).fields;
}

export function findState({ sections }: ThreadFile): GeneratedSection | undefined {
  const section = sections.find(({ heading }) => heading && STATE_HEADING.test(heading));
  return section && readGeneratedSection(section);
}

export function listThreadEntries({ sections }: ThreadFile): ThreadLine[] {
  return sections.flatMap(({ blocks }) => blocks.flatMap((block) => parseThreadEntry(block) ?? []));
}

export function isEdited({ lines }: Block): boolean {
  const { text, marker } = splitMarker(lines[0] ?? "");
  return marker?.h !== hashWording([text]);
}

export function formatThreadEntry(text: string, entry: Pick<ThreadLine, "session" | "from" | "to">): string {
  return `- ${text} ${formatMarker({ session: encodeField(entry.session), slot: formatSlotField(entry), h: hashWording([text]) })}`;
}

/** Puts each in its place in time. */
export function addThreadEntries(file: ThreadFile, entries: { from: number; lines: string[] }[]): void {
  if (entries.length === 0) return;
  const existing = file.sections.find(({ heading }) => heading && ENTRIES_HEADING.test(heading));
  const section = existing ?? { heading: endLines(file, ["## Entries"])[0], blocks: [{ lines: [""] }] };
  if (!existing) file.sections.push(section);
  const timed: { block: Block; from?: number }[] = section.blocks.map((block) => ({
    block,
    from: parseThreadEntry(block)?.from,
  }));
  for (const { from, lines } of entries) {
    const earlier = timed.findLastIndex((each) => each.from !== undefined && each.from <= from);
    const place = earlier >= 0 ? earlier + 1 : timed.findIndex((each) => each.from !== undefined);
    const added = { block: { lines: endLines(file, lines) }, from };
    if (place >= 0) timed.splice(place, 0, added);
    else timed.unshift({ block: { lines: endLines(file, [""]) } }, added);
  }
  section.blocks = timed.map(({ block }) => block);
}

export function removeBlocks(file: ThreadFile, gone: Block[]): void {
  const set = new Set(gone);
  for (const section of file.sections) section.blocks = section.blocks.filter((block) => !set.has(block));
}

/** Whatever in the file we did not write. */
export function listOwnLines(file: ThreadFile): string[] {
  const state = findState(file);
  const ours = new Set([
    findTitle(file),
    ...(state?.stamp && !state.edited ? state.section.blocks.slice(0, state.length) : []),
  ]);
  const lines = file.sections.flatMap(({ heading, blocks }) => [
    ...(heading && !STATE_HEADING.test(heading) && !ENTRIES_HEADING.test(heading) ? [heading] : []),
    ...blocks
      .filter((block) => !ours.has(block) && !splitMarker(block.lines[0] ?? "").marker)
      .flatMap((block) => block.lines),
  ]);
  const text = lines
    .map((line) => line.trimEnd())
    .join("\n")
    .trim();
  return text ? text.split("\n") : [];
}

function findTitle({ sections }: ThreadFile): Block | undefined {
  return sections[0]?.blocks.find(({ lines }) => /^#\s/.test(lines[0] ?? ""));
}

function parseThreadEntry(block: Block): ThreadLine | undefined {
  if (!isListItem(block.lines)) return undefined;
  const { marker } = splitMarker(block.lines[0] ?? "");
  const slot = parseSlotField(marker?.slot);
  if (!marker?.session || !slot) return undefined;
  return { session: decodeField(marker.session), ...slot, block };
}
