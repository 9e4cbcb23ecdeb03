import { HOUR, type Period, SECOND } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { markDayDue, type WritingState } from "./days.ts";
import { IS_UNATTENDED } from "./events.ts";
import { sessionOfRow } from "./ids.ts";
import { IN_SLOT, type Scope, slotsInScope } from "./scope.ts";

/** A turn's last words can reach the disk a moment after its slot has ended. */
const CLOSING_DELAY = 2 * SECOND;

/** One session's part of one time slot. */
export interface Slot extends Period {
  session: number;
  offset: number;
  date: string;
  place: number;
  headless: number;
  firstEvent: number;
  lastEvent: number;
  firstTime: number;
  lastTime: number;
  events: number;
  shouldSummarize: number;
  /** It has events that its entry has not seen. */
  changed: number;
  /** `empty`: nothing in it deserves an entry. */
  state: WritingState | "empty";
}

export const SLOT_FIELDS = "slots.*, wanted AS shouldSummarize";
const SLOT_OBJECT = `json_object('session', session, 'from', "from", 'to', "to", 'offset', offset, 'date', date,
  'place', place, 'headless', headless, 'firstEvent', firstEvent, 'lastEvent', lastEvent, 'firstTime', firstTime,
  'lastTime', lastTime, 'events', events, 'shouldSummarize', wanted, 'changed', changed, 'state', state)`;

/** Adds events to a slot, which need not exist yet. */
export function growSlot(archive: Archive, slot: Omit<Slot, "changed" | "state">): void {
  const { session, from, to, offset, date, place, headless } = slot;
  const extent = [slot.firstEvent, slot.lastEvent, slot.firstTime, slot.lastTime, slot.events];
  const sql = `INSERT INTO slots
    (session, "from", "to", offset, date, place, headless, firstEvent, lastEvent, firstTime, lastTime, events, wanted)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET lastEvent = excluded.lastEvent, events = events + excluded.events,
      firstTime = min(firstTime, excluded.firstTime), lastTime = max(lastTime, excluded.lastTime),
      headless = headless AND excluded.headless, changed = 1`;
  archive.run(sql, session, from, to, offset, date, place, headless, ...extent, slot.shouldSummarize);
}

export function saveSlotState(archive: Archive, { session, from, state, place, shouldSummarize }: Slot): void {
  const sql = `UPDATE slots SET (state, place, wanted, changed) = (?, ?, ?, 0) WHERE session = ? AND "from" = ?`;
  archive.run(sql, state, place, shouldSummarize, session, from);
}

export function listDaySlots(archive: Archive, date: string): Slot[] {
  const sql = `SELECT json_group_array(${SLOT_OBJECT} ORDER BY "from", session) FROM slots WHERE date = ?`;
  return archive.json(sql, date);
}

export function countDaySlots(archive: Archive, date: string): number {
  return archive.value("SELECT count(*) FROM slots WHERE date = ?", date) ?? 0;
}

export function listSlots(archive: Archive, scope: Scope): Slot[] {
  return archive.all(
    `SELECT ${SLOT_FIELDS} FROM slots WHERE ${slotsInScope(scope)} AND state != 'empty' ORDER BY "from", session`,
  );
}

/** The session, start and end of each slot of these sessions that deserves an entry, in that order. */
export function listSlotPeriods(archive: Archive, sessions: number[]): Pick<Slot, "session" | "from" | "to">[] {
  return archive.json(`SELECT json_group_array(json_object('session', session, 'from', "from", 'to', "to") ORDER BY session, "from") FROM slots
    WHERE session IN (${sessions}) AND state != 'empty'`);
}

/** Closed slots that wait for the model: the user's own before headless runs, and the latest days first. */
export function listPendingSlots(archive: Archive, range?: Period): Slot[] {
  const chosen = range ? slotsInScope(range) : "wanted";
  const sql = `SELECT ${SLOT_FIELDS} FROM slots WHERE state = 'plain' AND ${chosen} AND "to" <= ?
    ORDER BY headless, date DESC, session, "from"`;
  return archive.all(sql, Date.now() - CLOSING_DELAY);
}

/** Plain slots that the model writes only when asked: the user's own before headless runs, and the latest first. */
export function listOlderSlots(archive: Archive): Slot[] {
  return archive.all(
    `SELECT ${SLOT_FIELDS} FROM slots WHERE state = 'plain' AND NOT wanted ORDER BY headless, "from" DESC`,
  );
}

export function listSlotProjects(archive: Archive, { session, from }: Slot): number[] {
  const sql = `SELECT json_group_array(DISTINCT project ORDER BY project) FROM slots CROSS JOIN events ON ${IN_SLOT}
    JOIN places ON places.id = events.place WHERE session = ? AND slots."from" = ?`;
  return archive.json(sql, session, from);
}

export function markSlotsToSummarize(archive: Archive, range: Period): void {
  archive.run(`UPDATE slots SET wanted = 1 WHERE NOT wanted AND ${slotsInScope(range)}`);
}

export function hasOpenSlot(archive: Archive): boolean {
  return listActiveSessions(archive).length > 0;
}

/** Those that have a slot which is still open. */
export function listActiveSessions(archive: Archive): number[] {
  const sql = `SELECT json_group_array(DISTINCT session) FROM slots WHERE "from" BETWEEN ?1 - ${HOUR} AND ?1 + ${CLOSING_DELAY} AND "to" > ?1 AND state != 'empty'`;
  return archive.json(sql, Date.now() - CLOSING_DELAY);
}

export function findEndOfSlots(archive: Archive, session: number): number {
  return archive.value<number | null>(`SELECT max("to") FROM slots WHERE session = ?`, session) ?? 0;
}

export function findSlot(archive: Archive, { session, from }: Pick<Slot, "session" | "from">): Slot | undefined {
  return archive.get(`SELECT ${SLOT_FIELDS} FROM slots WHERE session = ? AND "from" = ?`, session, from);
}

/** Has the session's entries looked at again, when it has turned out to be a background run or to be none. */
export function markSessionSlotsChanged(archive: Archive, session: number): void {
  const sql = `UPDATE slots SET changed = 1, headless = NOT EXISTS (SELECT 1 FROM events WHERE ${IN_SLOT} AND NOT ${IS_UNATTENDED})
    WHERE session = ? RETURNING date`;
  for (const { date } of archive.all<{ date: string }>(sql, session)) markDayDue(archive, date);
}

/** Has each of the session's entries in the period written again. */
export function countChangeIn(archive: Archive, session: number, { from, to }: Period): void {
  const sql = `UPDATE slots SET events = events + 1, changed = 1 WHERE session = ? AND "from" < ? AND "to" > ? RETURNING date`;
  for (const { date } of archive.all<{ date: string }>(sql, session, to, from)) markDayDue(archive, date);
}

/** A command can fail, and a turn be withdrawn, long after the slot in which it began was logged. */
export function countLateChange(archive: Archive, event: number, time: number): void {
  const sql = `UPDATE slots SET events = events + 1, changed = 1
    WHERE session = ?1 AND "from" <= ?2 AND ?2 < "to" AND lastEvent >= ?3 RETURNING date`;
  const date = archive.value<string>(sql, sessionOfRow(event), time, event);
  if (date) markDayDue(archive, date);
}

/** Whether the day's file, as it was indexed, has an entry at a time that none of the day's slots has. */
export function hasEntryWithoutSlot(archive: Archive, date: string): boolean {
  const sql = `SELECT "from", "to" FROM notes WHERE file = ?1 || '.md' AND kind IN ('entry', 'plain')
    EXCEPT SELECT "from", "to" FROM slots WHERE date = ?1`;
  return archive.get(sql, date) !== undefined;
}
