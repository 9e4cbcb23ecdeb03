import { isUtf8 } from "node:buffer";
import { constants, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAllowed, listFolder, unlessMissing } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { formatWeekday, type Period } from "../system/time.ts";
import { type Entry, parseEntry } from "./entry.ts";
import { checkFormat, FORMAT, splitFrontMatter } from "./front-matter.ts";
import { type ClockPeriod, isSlotHeading, readSlotHeading } from "./heading.ts";
import { currentZone, isZone } from "./zone.ts";

/**
 * A day file, cut into pieces that together are its exact text. A line keeps the carriage return it came with, so
 * whatever is not replaced is written back byte for byte.
 */
export interface DayFile {
  date: string;
  zone: string;
  front: string;
  /** The first has no heading: it is what stands above the others. */
  sections: Section[];
  usesCrlf: boolean;
  /** How many entries and summaries have ever been added to it, if its front matter says. */
  additions?: number;
  /** What was read; undefined if there was no file. */
  original?: Buffer;
}

export interface Section {
  heading?: string;
  /** The time that the heading names. */
  period?: ClockPeriod;
  blocks: Block[];
}

/** A list item with what is indented under it, or any other single line. */
export interface Block {
  lines: string[];
  entry?: Entry;
}

export interface PlacedEntry extends Entry, Period {
  block: Block;
  /** Of the heading that it stands under. */
  offset?: number;
}

export function dayFileName(date: string): string {
  return `${date}.md`;
}

export function dayFilePath(date: string): string {
  return join(paths.timeline, dayFileName(date));
}

export function listDayFiles(): string[] {
  return listFolder(paths.timeline)
    .map((name) => name.match(/^(\d{4}-\d\d-\d\d)\.md$/)?.[1] ?? "")
    .filter((date) => !Number.isNaN(Date.parse(date)));
}

/** `knownZone` is the archive's, for a file that does not name its own or does not exist. */
export function readDayFile(date: string, knownZone?: string): DayFile {
  const path = dayFilePath(date);
  const original = unlessMissing(() => readFileSync(path));
  if (original && !isUtf8(original))
    throw new Error(`${path} is not UTF-8. Save it as UTF-8 so that it can be kept up.`);
  return { ...parseDayFile(date, original?.toString() ?? "", knownZone), original };
}

/** Undefined if it is missing or cannot be read. The log stage reports that. */
export function tryReadingDayFile(date: string, knownZone?: string): DayFile | undefined {
  try {
    return existsSync(dayFilePath(date)) ? readDayFile(date, knownZone) : undefined;
  } catch {
    return undefined;
  }
}

/** No call is spent on an answer that would have nowhere to go. */
export function isWritable(date: string): boolean {
  return isAllowed(paths.timeline, constants.W_OK) && tryReadingDayFile(date) !== undefined;
}

export function parseDayFile(date: string, text: string, knownZone?: string): DayFile {
  const { front, fields, body } = splitFrontMatter(text);
  checkFormat(dayFilePath(date), fields);
  const named = typeof fields.timezone === "string" && isZone(fields.timezone) ? fields.timezone : undefined;
  const zone = named ?? knownZone ?? currentZone();
  const sections = splitSections(body.split("\n")).map(({ heading, lines }) => ({
    heading,
    period: heading === undefined ? undefined : readSlotHeading(heading, zone, date),
    blocks: splitBlocks(lines, heading !== undefined && isSlotHeading(heading)),
  }));
  return {
    date,
    zone,
    front,
    sections,
    usesCrlf: text.includes("\r\n"),
    additions: typeof fields.additions === "number" ? fields.additions : undefined,
  };
}

export function formatDayFile({ front, sections }: DayFile): string {
  return front + sections.flatMap(linesOf).join("\n");
}

export function linesOf({ heading, blocks }: Section): string[] {
  return [...(heading === undefined ? [] : [heading]), ...blocks.flatMap((block) => block.lines)];
}

/** An entry belongs to the slot that its marker names, wherever it was moved; else to the one it stands under. */
export function listEntries({ sections }: DayFile): PlacedEntry[] {
  return sections.flatMap(({ period, blocks }) =>
    blocks.flatMap((block) => {
      const slot = block.entry?.stamp ?? period;
      return block.entry && slot
        ? [{ ...block.entry, from: slot.from, to: slot.to, block, offset: period?.offset }]
        : [];
    }),
  );
}

/** The text of a file that has nothing in it yet. */
export function formatOpening({ date, zone }: DayFile): { front: string[]; title: string } {
  const front = [
    "---",
    `format: ${FORMAT}`,
    `date: ${date}`,
    `timezone: ${/^\w/.test(zone) ? zone : `"${zone}"`}`,
    "additions: 0",
    "---",
  ];
  return { front, title: `# ${date} (${formatWeekday(date)})` };
}

function splitSections(lines: string[]): { heading?: string; lines: string[] }[] {
  const sections: { heading?: string; lines: string[] }[] = [{ lines: [] }];
  let inCode = false;
  for (const line of lines) {
    if (/^(?:```|~~~)[^`]*$/.test(line)) inCode = !inCode;
    // A fence that someone left open must not hide the rest of the day.
    if (isSlotHeading(line)) inCode = false;
    if (!inCode && /^##\s/.test(line)) sections.push({ heading: line, lines: [] });
    else sections.at(-1)?.lines.push(line);
  }
  return sections;
}

function splitBlocks(lines: string[], isSlot: boolean): Block[] {
  const blocks: Block[] = [];
  for (let start = 0; start < lines.length; ) {
    const isItem = /^ ?[-*+]\s/.test(lines[start] ?? "");
    const own = lines.slice(start, isItem ? findItemEnd(lines, start) : start + 1);
    const entry = isItem ? parseEntry(own) : undefined;
    blocks.push({ lines: own, entry: isSlot || entry?.stamp ? entry : undefined });
    start += own.length;
  }
  return blocks;
}

function findItemEnd(lines: string[], start: number): number {
  let end = start + 1;
  for (let next = end; next < lines.length; next++) {
    const line = lines[next] ?? "";
    if (/^(?: {2}|\t)\s*\S/.test(line)) end = next + 1;
    else if (line.trim()) break;
  }
  return end;
}
