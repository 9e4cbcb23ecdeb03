import { existsSync } from "node:fs";
import { findDay, saveDay } from "../../archive/days.ts";
import { readKeys } from "../../journal/read.ts";
import { getForgotten } from "../../redact/forgotten.ts";
import { saveIfUnchanged } from "../../system/replace-file.ts";
import { COMMITS_HEADING } from "../../timeline/commit-section.ts";
import {
  type DayFile,
  type DaySection,
  dayFilePath,
  formatDayFile,
  isDayTitle,
  listEntries,
  readDayFile,
} from "../../timeline/day-file.ts";
import { isDeleted } from "../../timeline/deleted.ts";
import { addEntry, addSection, replaceEntry, saveDayFile } from "../../timeline/edit-day.ts";
import { type Entry, entryKey } from "../../timeline/entry.ts";
import { findRollup, removeRollup } from "../../timeline/rollup.ts";
import { endLines } from "../../timeline/sections.ts";
import { isThreadLinks } from "../../timeline/thread-links.ts";
import { offsetAt } from "../../timeline/zone.ts";
import { type EraseRule, judgeEntry } from "../rule.ts";
import type { Transfer } from "../store.ts";

/** A day that this machine lacks is taken whole. Otherwise each machine has the last word on its own entries. */
export function importDay({ archive, live, backup: { machine }, rule, tell }: Transfer, theirs: DayFile): void {
  const { date } = theirs;
  const known = findDay(archive, date);
  const wasDeleted = isDeleted();
  const offered = listEntries(theirs).filter(({ stamp }) => stamp);
  const incoming = offered.filter((entry) => {
    const reason = judgeEntry(rule, entry) ?? (wasDeleted(keyOfEntry(entry)) && "deleted from the log");
    if (reason) tell(`Left out, as they are ${reason}`, "log item");
    return !reason;
  });
  const isSummaryRefused = incoming.length < offered.length || wasDeleted(`${date} summary`);
  const hasUnwanted = listEntries(theirs).some((entry) => judgeEntry(rule, entry));
  if (!existsSync(dayFilePath(date)) && !isSummaryRefused && !hasUnwanted) {
    saveIfUnchanged(dayFilePath(date), undefined, formatDayFile(theirs));
    return;
  }

  const ours = readDayFile(date, known?.zone ?? theirs.zone);
  takeEntries(ours, theirs.zone, incoming, machine === live.machine ? undefined : machine);
  const hasErased = machine !== live.machine && dropErased(ours, theirs, machine);
  // Our summary tells of what was erased, and would carry it back in the next export.
  const overtaken = hasErased ? findRollup(ours) : undefined;
  if (overtaken && !overtaken.edited) {
    removeRollup(ours, overtaken);
    if (known) saveDay(archive, { ...known, rollup: "unwritten", dueAt: 0 });
  }
  if (!isSummaryRefused) importSummary(ours, theirs, machine);
  for (const section of theirs.sections) importNotes(ours, theirs, section, rule);
  saveDayFile(ours);
}

/** Adds to a day that is about to be exported what only its backup still has. `wasHeld` if the log once had all of that. */
export function keepFromBackup(ours: DayFile, backup: DayFile, wasHeld: boolean): void {
  const before = formatDayFile(ours);
  const held = new Set(listEntries(ours).map(keyOfEntry));
  const isKept = (entry: Entry): boolean => held.has(keyOfEntry(entry)) || !readKeys("deleted").has(keyOfEntry(entry));
  const entries = listEntries(backup).filter(({ stamp }) => stamp);
  takeEntries(ours, backup.zone, entries.filter(isKept));
  if (wasHeld && formatDayFile(ours) === before) return;
  const [own, other] = [findRollup(ours), findRollup(backup)];
  const isBetter = !own?.stamp?.byModel && (other?.edited || other?.stamp?.byModel);
  if (isBetter && entries.every(isKept) && !readKeys("deleted").has(`${ours.date} summary`))
    importSummary(ours, backup, entries[0]?.stamp?.machine);
  for (const section of backup.sections) importNotes(ours, backup, section);
}

/** The user has changed our lines, or added their own. */
export function hasUserLines({ edited, details }: Entry): boolean {
  return edited || details.some(({ label }) => !label);
}

/** `machine` is absent for this machine's own backup. */
function takeEntries(ours: DayFile, zone: string, incoming: Entry[], machine?: string): void {
  const held = new Map(
    listEntries(ours).flatMap((entry) => (entry.stamp ? [[keyOfEntry(entry), entry] as const] : [])),
  );
  for (const entry of incoming) {
    const own = held.get(keyOfEntry(entry));
    // Of its own backup, a machine takes only the summaries and the edits that it has lost.
    const isNewer = machine
      ? own?.stamp?.machine === machine || !own?.stamp?.byModel
      : (entry.stamp?.byModel || hasUserLines(entry)) && !own?.stamp?.byModel;
    if (!own) addEntry(ours, { ...entry, offset: entry.offset ?? offsetAt(zone, entry.from) }, entry.block.lines);
    else if (isNewer && !hasUserLines(own)) replaceEntry(ours, own.block, entry.block.lines);
  }
}

/** Removes that machine's entries which it has deleted or had forgotten, unless edited here. Returns whether there were any. */
function dropErased(ours: DayFile, theirs: DayFile, machine: string): boolean {
  const offered = new Set(listEntries(theirs).map(keyOfEntry));
  // That an export lacks an entry is not enough, since it may be an older export.
  const wasErased = (key: string): boolean => getForgotten().entries.has(key) || readKeys("deleted").has(key);
  const erased = new Set(
    listEntries(ours)
      .filter((entry) => entry.stamp?.machine === machine && !hasUserLines(entry))
      .filter((entry) => !offered.has(keyOfEntry(entry)) && wasErased(keyOfEntry(entry)))
      .map(({ block }) => block),
  );
  for (const section of ours.sections) section.blocks = section.blocks.filter((block) => !erased.has(block));
  return erased.size > 0;
}

function keyOfEntry({ session = "", from }: Entry): string {
  return entryKey(session, from);
}

/** Theirs is taken for a day that is all their work. */
function importSummary(ours: DayFile, theirs: DayFile, machine?: string): void {
  const [own, other] = [findRollup(ours), findRollup(theirs)];
  const entries = listEntries(ours);
  const isAllTheirs = entries.length > 0 && entries.every(({ stamp }) => !stamp || stamp.machine === machine);
  if (!other || own?.edited || !isAllTheirs) return;
  if (own?.stamp?.byModel && !other.stamp?.byModel) return;
  const section = own?.section ?? addSection(ours, 1, other.section.heading ?? "");
  section.blocks.splice(0, own?.length ?? 0, ...other.section.blocks.slice(0, other.length));
}

/** Whatever was written by hand there and is not here goes under the same heading. */
function importNotes(ours: DayFile, theirs: DayFile, { heading, period, blocks }: DaySection, rule?: EraseRule): void {
  const rollup = findRollup(theirs);
  const wasDeleted = isDeleted();
  const here = formatDayFile(ours).replaceAll("\r", "");
  const notes = blocks
    .slice(blocks === rollup?.section.blocks ? rollup.length : 0)
    .filter(
      (block) =>
        !block.entry?.stamp &&
        !(block.entry && wasDeleted(entryKey(block.entry.session ?? "", period?.from ?? 0))) &&
        !(block.entry && rule && judgeEntry(rule, block.entry)) &&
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
