import { existsSync } from "node:fs";
import { findDay, saveDay } from "../../lib/archive/days.ts";
import { saveIfUnchanged } from "../../lib/system/replace-file.ts";
import { COMMITS_HEADING } from "../../lib/timeline/commit-section.ts";
import {
  type DayFile,
  type DaySection,
  dayFilePath,
  formatDayFile,
  isDayTitle,
  listEntries,
  parseDayFile,
  readDayFile,
} from "../../lib/timeline/day-file.ts";
import { isDeleted } from "../../lib/timeline/deleted.ts";
import { addEntry, addSection, replaceEntry, saveDayFile } from "../../lib/timeline/edit-day.ts";
import { type Entry, entryKey } from "../../lib/timeline/entry.ts";
import { maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { findRollup, removeRollup } from "../../lib/timeline/rollup.ts";
import { endLines } from "../../lib/timeline/sections.ts";
import { isThreadLinks } from "../../lib/timeline/thread-links.ts";
import { offsetAt } from "../../lib/timeline/zone.ts";
import type { Context } from "../../workers/context.ts";
import { isForgottenDay } from "./filter.ts";
import type { EntryTest } from "./unwanted.ts";

/** A day that this machine lacks is taken whole. Otherwise each machine has the last word on its own entries. */
export function importDay(
  { archive, identity }: Context,
  date: string,
  text: string,
  machine: string,
  isUnwanted: EntryTest,
): void {
  const known = findDay(archive, date);
  const theirs = parseDayFile(date, maskMarkdown(text));
  if (isForgottenDay(theirs)) return;
  const wasDeleted = isDeleted();
  const incoming = listEntries(theirs).filter((entry) => entry.stamp && !isUnwanted(entry));
  const isWhole = incoming.length === listEntries(theirs).filter(({ stamp }) => stamp).length;
  if (!existsSync(dayFilePath(date)) && isWhole && !wasDeleted(`${date} summary`)) {
    saveIfUnchanged(dayFilePath(date), undefined, formatDayFile(theirs));
    return;
  }

  const ours = readDayFile(date, known?.zone ?? theirs.zone);
  takeEntries(ours, theirs.zone, incoming, machine, machine === identity.machine);
  const hasErased = machine !== identity.machine && dropErased(ours, theirs, machine);
  // Our summary tells of what was erased, and would carry it back in the next export.
  const overtaken = hasErased ? findRollup(ours) : undefined;
  if (overtaken && !overtaken.edited) {
    removeRollup(ours, overtaken);
    if (known) saveDay(archive, { ...known, rollup: "unwritten", dueAt: 0 });
  }
  importSummary(ours, theirs, machine, !isWhole || wasDeleted(`${date} summary`));
  for (const section of theirs.sections) importNotes(ours, theirs, section);
  saveDayFile(ours);
}

function takeEntries(ours: DayFile, zone: string, incoming: Entry[], machine: string, isBackup: boolean): void {
  const held = new Map(
    listEntries(ours).flatMap((entry) => (entry.stamp ? [[keyOfEntry(entry), entry] as const] : [])),
  );
  for (const entry of incoming) {
    const own = held.get(keyOfEntry(entry));
    // Of its own backup, a machine takes only the summaries that it has lost.
    const isNewer = isBackup
      ? entry.stamp?.byModel && !own?.stamp?.byModel
      : own?.stamp?.machine === machine || !own?.stamp?.byModel;
    if (!own) addEntry(ours, { ...entry, offset: entry.offset ?? offsetAt(zone, entry.from) }, entry.block.lines);
    else if (isNewer && !own.edited && own.details.every(({ label }) => label))
      replaceEntry(ours, own.block, entry.block.lines);
  }
}

/** Removes that machine's entries which it no longer offers, unless edited here. Returns whether there were any. */
function dropErased(ours: DayFile, theirs: DayFile, machine: string): boolean {
  const offered = new Set(listEntries(theirs).map(keyOfEntry));
  const erased = new Set(
    listEntries(ours)
      .filter((entry) => entry.stamp?.machine === machine && !entry.edited && !offered.has(keyOfEntry(entry)))
      .map(({ block }) => block),
  );
  for (const section of ours.sections) section.blocks = section.blocks.filter((block) => !erased.has(block));
  return erased.size > 0;
}

function keyOfEntry({ session = "", from }: Entry): string {
  return entryKey(session, from);
}

/** Theirs is taken for a day that is all their work. */
function importSummary(ours: DayFile, theirs: DayFile, machine: string, isRefused: boolean): void {
  const [own, other] = [findRollup(ours), findRollup(theirs)];
  const entries = listEntries(ours);
  const isAllTheirs = entries.length > 0 && entries.every(({ stamp }) => !stamp || stamp.machine === machine);
  if (!other || own?.edited || isRefused || !isAllTheirs) return;
  if (own?.stamp?.byModel && !other.stamp?.byModel) return;
  const section = own?.section ?? addSection(ours, 1, other.section.heading ?? "");
  section.blocks.splice(0, own?.length ?? 0, ...other.section.blocks.slice(0, other.length));
}

/** Whatever was written by hand there and is not here goes under the same heading. */
function importNotes(ours: DayFile, theirs: DayFile, { heading, period, blocks }: DaySection): void {
  const rollup = findRollup(theirs);
  const wasDeleted = isDeleted();
  const here = formatDayFile(ours).replaceAll("\r", "");
  const notes = blocks
    .slice(blocks === rollup?.section.blocks ? rollup.length : 0)
    .filter(
      (block) =>
        !block.entry?.stamp &&
        !(block.entry && wasDeleted(entryKey(block.entry.session ?? "", period?.from ?? 0))) &&
        !isThreadLinks(block) &&
        !isDayTitle(block.lines[0]) &&
        !here.includes(block.lines.join("\n").trim()),
    );
  if (notes.length === 0 || heading?.trim() === COMMITS_HEADING) return;
  const section =
    ours.sections.find((own) =>
      period ? own.period?.from === period.from : own.heading?.trim() === heading?.trim(),
    ) ?? addSection(ours, ours.sections.length, heading ?? "");
  const end = section.blocks.findLastIndex(({ lines }) => lines[0]?.trim());
  section.blocks.splice(end + 1, 0, { lines: endLines(ours, ["", ...notes.flatMap(({ lines }) => lines)]) });
}
