import { rmSync } from "node:fs";
import type { Archive } from "../../lib/archive/archive.ts";
import { markCommitsShown } from "../../lib/archive/commits.ts";
import { findDay, saveDay } from "../../lib/archive/days.ts";
import { resetSlot } from "../../lib/archive/erase.ts";
import { sessionOfRow } from "../../lib/archive/ids.ts";
import { EVERYTHING } from "../../lib/archive/scope.ts";
import { getSession } from "../../lib/archive/sessions.ts";
import { listSlots, type Slot } from "../../lib/archive/slots.ts";
import { maskMarkdown } from "../../lib/redact/redact-files.ts";
import { groupBy, unique } from "../../lib/system/collections.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { findCommitSection } from "../../lib/timeline/commit-section.ts";
import {
  type DayFile,
  dayFileName,
  dayFilePath,
  formatDayFile,
  listDayFiles,
  listEntries,
  type PlacedEntry,
  readDayFile,
} from "../../lib/timeline/day-file.ts";
import { recordDeleted } from "../../lib/timeline/deleted.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import { findRollup, removeRollup } from "../../lib/timeline/rollup.ts";
import { linesOf } from "../../lib/timeline/sections.ts";
import { isThreadLinks } from "../../lib/timeline/thread-links.ts";
import type { Context } from "../context.ts";
import { noteCleared } from "./note-cleared.ts";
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
  const isAllBefore = plan.scope && !plan.scope.projects && plan.scope.session === undefined;
  const cleared = new Set<string>();

  for (const date of unique([...slotsByDate.keys(), ...listDayFiles()])) {
    const day = findDay(archive, date);
    const [slots = [], notes = []] = [slotsByDate.get(date), notesByFile.get(dayFileName(date))];
    const goesWhole = isAllBefore && day && day.to <= (plan.scope?.to ?? 0);
    if (slots.length + notes.length === 0 && !commitDates.has(date) && !goesWhole && !plan.mask) continue;
    const file = readDayFile(date, day?.zone);
    const original = formatDayFile(file);
    if (plan.mask && slots.length === 0 && maskMarkdown(original, plan.mask) === original) continue;

    const gone = chooseEntries(context, file, slots, notes, plan);
    for (const { session = "", from } of gone) cleared.add(entryKey(session, from));
    removeFrom(file, gone, plan.mask !== undefined);
    const text = masksAll && plan.mask ? maskMarkdown(formatDayFile(file), plan.mask) : formatDayFile(file);
    const isBare = !file.sections.flatMap(linesOf).some((line) => line.trim() && !line.startsWith("# "));
    if (goesWhole || isBare) rmSync(dayFilePath(date), { force: true });
    else replaceFile(dayFilePath(date), text);
    markCommitsShown(archive, date, false);
    if (day)
      saveDay(archive, { ...day, rollup: day.rollup === "deleted" ? "deleted" : "unwritten", dueAt: 0, stitched: 0 });
  }
  noteCleared(archive, plan, cleared);
  return cleared;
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
): PlacedEntry[] {
  const uidOf = (session: number): string => (session ? getSession(archive, session).uid : "");
  const slotOf = new Map(slots.map((slot) => [entryKey(uidOf(slot.session), slot.from), slot]));
  const noted = new Set(
    notes.map(({ id, from, text }) => `${entryKey(uidOf(sessionOfRow(id)), from)} ${sessionOfRow(id) ? "" : text}`),
  );
  const direct = new Set(plan.slots);
  const gone = listEntries(file).filter((entry) => {
    const key = entryKey(entry.session ?? "", entry.from);
    const slot = slotOf.get(key);
    const isNamed = (slot && direct.has(slot)) || noted.has(`${key} ${entry.session ? "" : entry.headline}`);
    const isRewritable =
      slot && !entry.edited && entry.stamp?.machine === identity.machine && entry.details.every(({ label }) => label);
    if (!isRewritable && (plan.mask || !isNamed)) {
      slotOf.delete(key);
      return false;
    }
    const isWrittenAgain =
      slot && resetSlot(archive, { ...slot, wanted: Number(slot.wanted || entry.stamp?.byModel === true) });
    if (!isWrittenAgain || entry.stamp?.machine !== identity.machine) recordDeleted(key);
    slotOf.delete(key);
    return true;
  });
  for (const slot of slotOf.values()) resetSlot(archive, slot);
  return gone;
}

/** Where masking will do, a summary that someone else wrote or edited stays. */
function removeFrom(file: DayFile, entries: PlacedEntry[], isMasking: boolean): void {
  const blocks = new Set(entries.map(({ block }) => block));
  for (const section of file.sections)
    section.blocks = section.blocks.filter((block) => !blocks.has(block) && !isThreadLinks(block));
  for (const find of [findRollup, findCommitSection]) {
    const account = find(file);
    if (account && !(isMasking && account.edited)) removeRollup(file, account);
  }
  file.sections = file.sections.filter(({ period, blocks }) => !period || blocks.some(({ lines }) => lines[0]?.trim()));
  file.front = file.front.replace(/^api_cost:.*\n/m, "");
}
