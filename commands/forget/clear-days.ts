import type { Archive } from "../../lib/archive/archive.ts";
import { markCommitsShown } from "../../lib/archive/commits.ts";
import { findDay, saveDay } from "../../lib/archive/days.ts";
import { resetSlot } from "../../lib/archive/erase.ts";
import { sessionOfRow } from "../../lib/archive/ids.ts";
import { EVERYTHING } from "../../lib/archive/scope.ts";
import { getSession } from "../../lib/archive/sessions.ts";
import { listSlots, type Slot } from "../../lib/archive/slots.ts";
import { recordKeys } from "../../lib/journal/write.ts";
import { groupBy, unique } from "../../lib/system/collections.ts";
import { saveIfUnchanged } from "../../lib/system/replace-file.ts";
import {
  type DayFile,
  dayFileName,
  dayFilePath,
  formatDayFile,
  listDayFiles,
  listEntries,
  readDayFile,
} from "../../lib/timeline/day-file.ts";
import { type Entry, entryKey } from "../../lib/timeline/entry.ts";
import { maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { isBare, stripDay } from "../../lib/timeline/strip-day.ts";
import type { Context } from "../../workers/context.ts";
import type { Plan } from "./plan.ts";

/**
 * Takes out every entry, Daily Summary and list of commits that drew on what goes, for the log stage to write what is
 * left. With `masksAll`, the text is also masked in what the user wrote. Returns the keys of the entries taken out.
 */
export function clearDays(context: Context, plan: Plan, masksAll: boolean): Set<string> {
  const { archive } = context;
  const slotsByDate = groupBy(withSuccessors(archive, plan.slots), ({ date }) => date);
  const notesByFile = groupBy(plan.notes, ({ file }) => file);
  const commitDates = new Set(plan.commits.map(({ date }) => date));
  const cleared = new Set<string>();

  // All are read before any is written: a file that cannot be read undoes what the archive noted, and entries that
  // were gone by then would pass for deleted by the user.
  const affected = unique([...slotsByDate.keys(), ...listDayFiles()]).flatMap((date) => {
    const day = findDay(archive, date);
    const [slots = [], notes = []] = [slotsByDate.get(date), notesByFile.get(dayFileName(date))];
    const goesWhole = day !== undefined && day.to <= (plan.allBefore ?? 0);
    if (slots.length + notes.length === 0 && !commitDates.has(date) && !goesWhole && !plan.mask) return [];
    const file = readDayFile(date, day?.zone);
    const original = formatDayFile(file);
    if (plan.mask && slots.length === 0 && maskMarkdown(original, plan.mask) === original) return [];
    return [{ date, day, slots, notes, goesWhole, file }];
  });

  for (const { date, day, slots, notes, goesWhole, file } of affected) {
    const gone = chooseEntries(context, file, slots, notes, plan);
    for (const { session = "", from } of gone) cleared.add(entryKey(session, from));
    // Where masking will do, a summary that someone else wrote or edited stays.
    stripDay(file, gone, ({ edited }) => edited && plan.mask !== undefined);
    const text = masksAll && plan.mask ? maskMarkdown(formatDayFile(file), plan.mask) : formatDayFile(file);
    saveIfUnchanged(dayFilePath(date), file.original?.toString(), goesWhole || isBare(file) ? undefined : text);
    markCommitsShown(archive, date, false);
    if (day)
      saveDay(archive, { ...day, rollup: day.rollup === "deleted" ? "deleted" : "unwritten", dueAt: 0, stitched: 0 });
  }
  // A slot that lost events may have its entry only in an older export.
  const emptied = plan.mask ? [] : plan.slots.map((slot) => keyOfSlot(archive, slot));
  for (const key of emptied) cleared.add(key);
  recordKeys("cleared", [...cleared]);
  return cleared;
}

/** The key of its entry. A note that names no session has session 0. */
export function keyOfSlot(archive: Archive, { session, from }: Pick<Slot, "session" | "from">): string {
  return entryKey(session ? getSession(archive, session).uid : "", from);
}

/** The model saw each entry's headline when it wrote the next one of that session. */
export function withSuccessors(archive: Archive, slots: Slot[]): Slot[] {
  return [...groupBy(slots, ({ session }) => session)].flatMap(([session, own]) => {
    const starts = new Set(own.map(({ from }) => from));
    const all = listSlots(archive, { ...EVERYTHING, session });
    return [...own, ...all.filter(({ from }, index) => !starts.has(from) && starts.has(all[index - 1]?.from ?? 0))];
  });
}

/** Resets the slots too. An entry that cannot be written again is kept if masking will do, and else stays deleted. */
function chooseEntries(
  { archive, identity }: Context,
  file: DayFile,
  slots: Slot[],
  notes: Plan["notes"],
  plan: Plan,
): Entry[] {
  const slotOf = new Map(slots.map((slot) => [keyOfSlot(archive, slot), slot]));
  // Entries without a session share a key, and only their headlines tell them apart.
  const noted = new Set(
    notes.map(({ id, from, text }) => {
      const session = sessionOfRow(id);
      return `${keyOfSlot(archive, { session, from })} ${session ? "" : text}`;
    }),
  );
  const direct = new Set(plan.slots);
  const gone = listEntries(file).filter((entry) => {
    const key = entryKey(entry.session ?? "", entry.from);
    const slot = slotOf.get(key);
    const isNamed = (slot && direct.has(slot)) || noted.has(`${key} ${entry.session ? "" : entry.headline}`);
    const isRewritable =
      slot && !entry.edited && entry.stamp?.machine === identity.machine && entry.details.every(({ label }) => label);
    slotOf.delete(key);
    if (!isRewritable && (plan.mask || !isNamed)) return false;
    const isWrittenAgain =
      slot &&
      resetSlot(archive, { ...slot, shouldSummarize: Number(slot.shouldSummarize || entry.stamp?.byModel === true) });
    if (!isWrittenAgain || entry.stamp?.machine !== identity.machine) recordKeys("deleted", [key]);
    return true;
  });
  for (const slot of slotOf.values()) resetSlot(archive, slot);
  return gone;
}
