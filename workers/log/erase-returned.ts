import { statSync } from "node:fs";
import { markDayDue } from "../../lib/archive/days.ts";
import { listDaySlots, saveSlotState } from "../../lib/archive/slots.ts";
import { readJournal } from "../../lib/journal/read.ts";
import { recordKeys } from "../../lib/journal/write.ts";
import { archiveStore } from "../../lib/stores/archive/store.ts";
import { listErasures } from "../../lib/stores/journal.ts";
import { dayStore } from "../../lib/stores/log/days.ts";
import { judgeEntry, makeRule, nameEntry } from "../../lib/stores/rule.ts";
import { dayFilePath, listEntries, readDayFile } from "../../lib/timeline/day-file.ts";
import { sessionOfKey } from "../../lib/timeline/entry.ts";
import { maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { periodOfDay } from "../../lib/timeline/zone.ts";
import type { Context } from "../context.ts";
import { listHeldKeys } from "./day-version.ts";

/** Applies to a day file every `forget` that ran while it was away, before anything of it is indexed or exported. */
export function eraseFromReturnedDay({ archive, identity: { machine } }: Context, date: string): void {
  const saved = statSync(dayFilePath(date), { throwIfNoEntry: false })?.mtimeMs;
  if (saved === undefined) return;
  const file = readDayFile(date);
  const held = listHeldKeys(file);
  // A file that is copied back has a new time, but the journal knows since when it was missing.
  const lastSeen = Math.min(saved, findMissingSince(held));
  const rule = makeRule(listErasures().filter((each) => each.machine === machine && each.time >= lastSeen));
  const names = listEntries(file)
    .filter((entry) => judgeEntry(rule, entry))
    .map(nameEntry);
  const text = file.original?.toString() ?? "";
  const goesWhole = periodOfDay(file.zone, date).to <= rule.before;
  if (names.length === 0 && !goesWhole && maskMarkdown(text, rule.mask) === text) return;

  // What was logged meanwhile is not in this file, and must not pass for deleted, even after a kill.
  archive.write(() => {
    for (const slot of listDaySlots(archive, date)) saveSlotState(archive, { ...slot, state: "unwritten" });
    markDayDue(archive, date);
  });
  const narrowed = {
    ...rule,
    days: new Set([date]),
    entries: new Set(names),
    touched: new Set(names.map(sessionOfKey)),
  };
  archive.write(() => {
    for (const store of [dayStore, archiveStore]) store.erase?.({ machine, archive, changes: [] }, narrowed);
    // The file is back even if none of its entries is left to show that.
    recordKeys("missing", held, true);
  });
}

function findMissingSince(held: string[]): number {
  const since = new Map<string, number>();
  for (const { keys, undo, time } of readJournal("missing"))
    for (const key of keys) {
      if (undo) since.delete(key);
      else since.set(key, since.get(key) ?? time);
    }
  return Math.min(...held.map((key) => since.get(key) ?? Number.POSITIVE_INFINITY));
}
