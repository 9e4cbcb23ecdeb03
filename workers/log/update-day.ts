import { markCommitsShown } from "../../lib/archive/commits.ts";
import { type Day, endOf, findDay, isOver, LINKS_DUE, saveDay } from "../../lib/archive/days.ts";
import { replaceNotes } from "../../lib/archive/notes.ts";
import { listDaySlots, type Slot, saveSlotState } from "../../lib/archive/slots.ts";
import { listThreadNamesIn } from "../../lib/archive/threads.ts";
import { stampOf } from "../../lib/system/files.ts";
import { retryOnConcurrentSave } from "../../lib/system/replace-file.ts";
import { updateCommitSection } from "../../lib/timeline/commit-section.ts";
import { dayFileName, dayFilePath, readDayFile, readDayOutline } from "../../lib/timeline/day-file.ts";
import { openDeletions } from "../../lib/timeline/deleted.ts";
import { countAddition, saveDayFile } from "../../lib/timeline/edit-day.ts";
import { notesOfDay } from "../../lib/timeline/notes.ts";
import { linkThreads } from "../../lib/timeline/thread-links.ts";
import { learnFromDay } from "../../lib/timeline/zone.ts";
import type { Context } from "../context.ts";
import { type RollupChange, updateRollup } from "../rollup/update-rollup.ts";
import { newDay } from "./assign-slots.ts";
import { judgeVersion, listEntryKeys, listHeldKeys } from "./day-version.ts";
import { noteCost } from "./note-cost.ts";
import { type EntryChanges, updateEntries } from "./update-entries.ts";

export interface DayChanges extends EntryChanges {
  rollup?: RollupChange;
  /** Write the file again if it is gone. */
  restore?: boolean;
}

/**
 * The one place where a day file is written. The file says what has been written and edited, the archive what
 * happened; this brings the two together. The file is saved first, so a crash leaves nothing that a rerun cannot mend.
 */
export function updateDay(context: Context, date: string, changes: DayChanges = {}): void {
  retryOnConcurrentSave(() => context.archive.write(() => writeDay(context, date, changes)));
}

/** The same for a day that is due or was edited. The caller holds the write lock. */
export function writeDueDay(context: Context, date: string, restore: boolean): void {
  const day = findDay(context.archive, date);
  const lacksOnlyLinks = day?.dueAt === LINKS_DUE && day.stamp === stampOf(dayFilePath(date));
  if (lacksOnlyLinks) writeLinks(context, day);
  else writeDay(context, date, { restore });
}

function writeLinks({ archive, isDryRun }: Context, day: Day): void {
  const file = readDayOutline(day.date, day.zone);
  // An edit that came after the look at the stamp must still be noticed, by the next run.
  if (stampOf(dayFilePath(day.date)) !== day.stamp) return;
  if (file.additions !== undefined) linkThreads(file, listThreadNamesIn(archive, day));
  const wasWritten = !isDryRun && saveDayFile(file);
  saveDay(archive, { ...day, stamp: wasWritten ? (stampOf(dayFilePath(day.date)) ?? null) : day.stamp, dueAt: null });
}

function writeDay(context: Context, date: string, changes: DayChanges): void {
  const { archive } = context;
  const path = dayFilePath(date);
  const stampBefore = stampOf(path) ?? null;
  const known = findDay(archive, date);
  if (known) learnFromDay(known);
  const file = readDayFile(date, known?.zone);
  const day = known ?? newDay(date, file.zone);
  const slots = listDaySlots(archive, date);
  const statesBefore = slots.map(describeState);

  const version = judgeVersion(archive, file, day);
  const deletions = openDeletions({ version, entries: listEntryKeys(file), restore: changes.restore ?? false });
  const repeatsEvents = updateEntries(context, file, slots, deletions, changes);
  // The new file goes on counting what was deleted from the old one, which may yet come back in its place.
  if (version === "gone" && changes.restore)
    for (const slot of slots) if (slot.state === "deleted") countAddition(file);
  const showsCommits = updateCommitSection(archive, file, context.identity.machine, deletions);
  const rollup = updateRollup(context, file, day, deletions, changes.rollup);
  if (file.additions !== undefined) linkThreads(file, listThreadNamesIn(archive, day));
  noteCost(context, file, day, slots);
  const wasWritten = !context.isDryRun && saveDayFile(file);
  if (!context.isDryRun) deletions.record(listHeldKeys(file), context.identity.machine);

  markCommitsShown(archive, date, showsCommits);
  for (const [index, slot] of slots.entries())
    if (slot.changed || describeState(slot) !== statesBefore[index]) saveSlotState(archive, slot);
  const hasChanged = replaceNotes(
    archive,
    dayFileName(date),
    notesOfDay(file, { from: day.from, to: day.to }, repeatsEvents),
  );
  const stamp = wasWritten ? (stampOf(path) ?? null) : stampBefore;
  saveDay(archive, {
    ...day,
    stamp,
    rollup,
    // A file that is away changes no thread.
    stitched: hasChanged && (version !== "gone" || wasWritten) ? 0 : day.stitched,
    additions: file.additions ?? 0,
    dueAt: isOver(day) ? null : endOf(day),
  });
}

function describeState({ state, place, shouldSummarize }: Slot): string {
  return `${state} ${place} ${shouldSummarize}`;
}
