import { statSync } from "node:fs";
import { markDayDue } from "../../lib/archive/days.ts";
import { listDaySlots, saveSlotState } from "../../lib/archive/slots.ts";
import { readJournal } from "../../lib/journal/read.ts";
import type { Erasure } from "../../lib/journal/records.ts";
import type { Arrival } from "../../lib/journal/seen-files.ts";
import { recordKeys } from "../../lib/journal/write.ts";
import { parseNote, startOfNote } from "../../lib/remembered/note-file.ts";
import { archiveStore } from "../../lib/stores/archive/store.ts";
import { listErasures } from "../../lib/stores/journal.ts";
import { dayStore } from "../../lib/stores/log/days.ts";
import { rememberedStore } from "../../lib/stores/log/remembered.ts";
import type { Root } from "../../lib/stores/root.ts";
import { type EraseRule, judgeEntry, makeRule, nameEntry } from "../../lib/stores/rule.ts";
import { STORES } from "../../lib/stores/stores.ts";
import { groupBy } from "../../lib/system/collections.ts";
import { readText } from "../../lib/system/files.ts";
import { hashNumber } from "../../lib/system/hash.ts";
import { dayFilePath, listEntries, readDayFile } from "../../lib/timeline/day-file.ts";
import { sessionOfKey } from "../../lib/timeline/entry.ts";
import { maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { periodOfDay } from "../../lib/timeline/zone.ts";
import type { Context } from "../context.ts";
import { listHeldKeys } from "./day-version.ts";

/**
 * Applies to a thread, a session's file or a remembered note every `forget` that ran while it was away. They are applied
 * one by one, since each decides for itself whether the user's edits stay.
 */
export function eraseFromReturnedFile({ archive, identity: { machine } }: Context, { path, awaySince }: Arrival): void {
  const root: Root = { machine, archive, only: path, changes: [] };
  const store = STORES.find((each) => each.holdsWriting && !each.feedsLog && each.files(root).length > 0);
  const saved = statSync(path, { throwIfNoEntry: false });
  if (!store || !saved?.isFile()) return;
  const missed = groupBy(listErasuresSince(machine, Math.min(saved.mtimeMs, awaySince)), ({ id }) => id ?? "");
  archive.write(() => {
    for (const erasures of missed.values()) {
      const rule = makeRule(erasures);
      if (store === rememberedStore) addCoveredNote(rule, path, saved.mtimeMs);
      store.erase?.(root, rule);
      root.only = root.changes.at(-1)?.newPath ?? root.only;
    }
  });
}

/** An erasure names notes by their ids, and could not name one that was away. */
function addCoveredNote({ notes, sessions, folders, before }: EraseRule, path: string, saved: number): void {
  const note = parseNote(path, readText(path) ?? "", saved);
  const isOfProject = [note.project, note.folder].some((name) => name && folders.has(hashNumber(name)));
  const isNamed = folders.size > 0 ? isOfProject : sessions.has(note.session ?? "");
  if (isNamed || startOfNote(note) < before) notes.add(note.id);
}

function listErasuresSince(machine: string, time: number): Erasure[] {
  return listErasures().filter((each) => each.machine === machine && each.time >= time);
}

/** Applies to a day file every `forget` that ran while it was away, before anything of it is indexed or exported. */
export function eraseFromReturnedDay(
  { archive, identity: { machine } }: Context,
  date: string,
  awaySince = Number.POSITIVE_INFINITY,
): void {
  const saved = statSync(dayFilePath(date), { throwIfNoEntry: false })?.mtimeMs;
  if (saved === undefined) return;
  const file = readDayFile(date);
  const held = listHeldKeys(file);
  // A file that is copied back has a new time, but the journal knows since when it was missing.
  const lastSeen = Math.min(saved, held.length > 0 ? findMissingSince(held) : awaySince);
  const rule = makeRule(listErasuresSince(machine, lastSeen));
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
