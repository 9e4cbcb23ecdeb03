import { localMidnight, type Period } from "../system/time.ts";
import type { Archive } from "./archive.ts";

/**
 * `unwritten` until it is first in the file, and `deleted` if it then vanishes. `plain` is ours and can be bettered by
 * the model. `final` needs nothing more: the model wrote it, or someone else wrote or edited it.
 */
export type WritingState = "unwritten" | "plain" | "final" | "deleted";

/** The `dueAt` of a day that lacks nothing but the line that links to its threads. */
export const LINKS_DUE = -1;

export interface Day extends Period {
  date: string;
  zone: string;
  stamp: string | null;
  dueAt: number | null;
  additions: number;
  rollup: WritingState;
  stitched: number;
}

/** After a journey west, a day goes on until its date is over here too. */
export function endOf({ date, to }: Day): number {
  return Math.max(to, localMidnight(new Date(`${date}T12:00`).getTime(), 1));
}

export function isOver(day: Day): boolean {
  return endOf(day) <= Date.now();
}

export function findDay(archive: Archive, date: string): Day | undefined {
  return archive.get("SELECT * FROM days WHERE date = ?", date);
}

/** `near` is the time's date in UTC, which is at most a day off. */
export function findDayAt(archive: Archive, time: number, near: string): Day | undefined {
  const sql = `SELECT * FROM days WHERE date BETWEEN date(?2, '-1 day') AND date(?2, '+1 day')
    AND "from" <= ?1 AND ?1 < "to" LIMIT 1`;
  return archive.get(sql, time, near);
}

export function saveDay(
  archive: Archive,
  { date, zone, from, to, stamp, dueAt, additions, rollup, stitched }: Day,
): void {
  archive.run(
    "INSERT OR REPLACE INTO days VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    date,
    zone,
    from,
    to,
    stamp,
    dueAt,
    additions,
    rollup,
    stitched,
  );
}

export function markDayDue(archive: Archive, date: string): void {
  archive.run("UPDATE days SET dueAt = 0 WHERE date = ?", date);
}

export function markLinksDue(archive: Archive, dates: string[]): void {
  const sql = `UPDATE days SET dueAt = iif(dueAt IS NULL, ${LINKS_DUE}, 0)
    WHERE date IN (SELECT value FROM json_each(?)) AND dueAt IS NOT ${LINKS_DUE}`;
  archive.run(sql, JSON.stringify(dates));
}

export function listDayStamps(archive: Archive): Map<string, string | null> {
  return new Map(archive.json("SELECT json_group_array(json_array(date, stamp)) FROM days"));
}

export function listDueDays(archive: Archive, now: number): string[] {
  return archive.all<Day>("SELECT date FROM days WHERE dueAt <= ? ORDER BY date DESC", now).map((day) => day.date);
}

/** Finished days whose summary the model should write, the latest first. */
export function listPendingDays(archive: Archive): Day[] {
  const sql = `SELECT * FROM days WHERE rollup = 'plain'
    AND EXISTS (SELECT 1 FROM slots WHERE slots.date = days.date AND wanted) ORDER BY date DESC`;
  return archive.all(sql);
}

export function findLatestLoggedDay(archive: Archive): string | undefined {
  return archive.value<string | null>("SELECT max(date) FROM days WHERE stamp IS NOT NULL") ?? undefined;
}

/** Days whose entries have changed since threads were made of them, in order. */
export function listUngroupedDays(archive: Archive): Day[] {
  return archive.all("SELECT * FROM days WHERE NOT stitched ORDER BY date");
}

export function markGrouped(archive: Archive, date: string): void {
  archive.run("UPDATE days SET stitched = 1 WHERE date = ?", date);
}

/** Days on which the model may be spent, in order. */
export function listDaysToSummarize(archive: Archive): Day[] {
  return archive.all("SELECT * FROM days WHERE date IN (SELECT date FROM slots WHERE wanted) ORDER BY date");
}
