import { isUtf8 } from "node:buffer";
import { constants, existsSync } from "node:fs";
import { dirname, sep } from "node:path";
import { isAllowed, listFolder, readAsUtf8, refuseBrokenLink } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { HeldFileError } from "../system/retrying-fs.ts";
import { formatWeekday } from "../system/time.ts";
import { type Entry, parseEntry } from "./entry.ts";
import { checkFormat, FORMAT, splitFrontMatter } from "./front-matter.ts";
import { type ClockPeriod, isSlotHeading, readSlotHeading } from "./heading.ts";
import { type Block, isListItem, linesOf, type Section, splitSections } from "./sections.ts";
import { currentZone, isZone } from "./zone.ts";

/**
 * A day file, cut into pieces that together are its exact text. Whatever is not replaced is written back byte for byte.
 */
export interface DayFile {
  date: string;
  zone: string;
  front: string;
  /** The first has no heading: it is what stands above the others. */
  sections: DaySection[];
  usesCrlf: boolean;
  /** How many entries and summaries have ever been added to it, if its front matter says. */
  additions?: number;
  /** What was read; undefined if there was no file. */
  original?: Buffer;
}

export interface DaySection extends Section<DayBlock> {
  /** The time that the heading names. */
  period?: ClockPeriod;
}

export interface DayBlock extends Block {
  entry?: Entry;
}

export function dayFileName(date: string): string {
  return `${date}.md`;
}

export function dayFilePath(date: string): string {
  return paths.timeline + sep + dayFileName(date);
}

export function listDayFiles(): string[] {
  return listFolder(paths.timeline)
    .map((name) => name.match(/^(\d{4}-\d\d-\d\d)\.md$/)?.[1] ?? "")
    .filter((date) => !Number.isNaN(Date.parse(date)));
}

/** `knownZone` is the archive's, for a file that does not name its own or does not exist. */
export function readDayFile(date: string, knownZone?: string): DayFile {
  const original = readUtf8(dayFilePath(date));
  return { ...parseDayFile(date, original?.toString() ?? "", knownZone), original };
}

/** Without its entries, which take most of the time to parse. */
export function readDayOutline(date: string, knownZone?: string): DayFile {
  const original = readUtf8(dayFilePath(date));
  return { ...outlineDayFile(date, original?.toString() ?? "", knownZone), original };
}

/** Undefined if it is missing or cannot be read. The log stage reports that. */
export function tryReadingDayFile(date: string, knownZone?: string): DayFile | undefined {
  try {
    return existsSync(dayFilePath(date)) ? readDayFile(date, knownZone) : undefined;
  } catch {
    return undefined;
  }
}

/** The same, for work that cannot be put right later: a file that is only held by another program is an error. */
export function readDayFileIfSound(date: string): DayFile | undefined {
  try {
    return readDayFile(date);
  } catch (error) {
    if (error instanceof HeldFileError) throw error;
    return undefined;
  }
}

/** No call is spent on an answer that would have nowhere to go. */
export function isWritable(date: string): boolean {
  return isAllowed(paths.timeline, constants.W_OK) && tryReadingDayFile(date) !== undefined;
}

export function parseDayFile(date: string, text: string, knownZone?: string): DayFile {
  const file = outlineDayFile(date, text, knownZone);
  for (const section of file.sections) {
    if (section.heading !== undefined) section.period = readSlotHeading(section.heading, file.zone, date);
    for (const block of section.blocks) if (isListItem(block.lines)) block.entry = parseEntry(block, section.period);
  }
  return file;
}

function outlineDayFile(date: string, text: string, knownZone?: string): DayFile {
  const { front, fields, body } = splitFrontMatter(text);
  checkFormat(dayFilePath(date), fields);
  const named = typeof fields.timezone === "string" && isZone(fields.timezone) ? fields.timezone : undefined;
  const zone = named ?? knownZone ?? currentZone();
  return {
    date,
    zone,
    front,
    sections: splitSections(body, isSlotHeading),
    usesCrlf: text.includes("\r\n"),
    additions: typeof fields.additions === "number" ? fields.additions : undefined,
  };
}

export function formatDayFile({ front, sections }: DayFile): string {
  return front + sections.flatMap(linesOf).join("\n");
}

export function listEntries({ sections }: DayFile): Entry[] {
  return sections.flatMap(({ blocks }) => blocks.flatMap((block) => block.entry ?? []));
}

/** Any other first-level heading is the user's. */
export function isDayTitle(line = ""): boolean {
  return /^# \d{4}-\d\d-\d\d(?: \(\S+\))?\s*$/.test(line);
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

/** UTF-16 is converted. Writing back a file in any other encoding, or with other line endings, would damage it. */
export function readUtf8(path: string): Buffer | undefined {
  const bytes = readAsUtf8(path);
  if (!bytes) for (const link of [path, dirname(path), paths.timeline]) refuseBrokenLink(link);
  if (bytes?.includes("\r\0\n\0"))
    throw new Error(`${path} has lines in UTF-16, as Windows PowerShell's >> adds them. Write them again in UTF-8.`);
  if (bytes && /^[^\n]*\r[^\n]/.test(bytes.toString()))
    throw new Error(`${path} ends its lines with CR alone. Save it with LF or CRLF so that it can be kept up.`);
  if (bytes && !isUtf8(bytes)) throw new Error(`${path} is not UTF-8. Save it as UTF-8 so that it can be kept up.`);
  return bytes;
}
