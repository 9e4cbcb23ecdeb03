import type { Period } from "../system/time.ts";
import type { Archive } from "./archive.ts";

// These tables are a cache: a reader computes whatever they lack. See totals-schema.ts and lib/sessions/day-cache.ts.

/** The day is from `start` to `to`. The period also holds the days without work before it. */
export interface TotalledDay extends Period {
  start: number;
}

/** `'[]'` reads nothing of a day. `work` is in a table of its own. */
export type DayColumn = "costs" | "stretches" | "work" | "'[]'";

/** The days that lie wholly in the period and were totalled at these prices, in order, each with one column's value. */
export function listDayTotals<Value>(
  archive: Archive,
  { from, to }: Period,
  prices: string,
  column: DayColumn,
): (TotalledDay & { value: Value })[] {
  if (!hasTotals(archive)) return [];
  const sql = `SELECT '[' || group_concat(format('{"from":%d,"start":%d,"to":%d,"value":%s}', max("from", ?1), start, "to", ${column})) || ']'
    FROM ${column === "work" ? "work_totals" : "day_totals"} WHERE start >= ?1 AND "to" <= ?2 AND prices = ?3`;
  return (archive.json<(TotalledDay & { value: Value })[] | null>(sql, from, to, prices) ?? []).sort(
    (a, b) => a.to - b.to,
  );
}

export function saveDayTotals(
  archive: Archive,
  { from, start, to }: TotalledDay,
  prices: string,
  { costs, stretches }: { costs: unknown[]; stretches: unknown[] },
): void {
  const values = [to, from, start, prices, JSON.stringify(costs), JSON.stringify(stretches)];
  archive.run("INSERT INTO day_totals VALUES (?, ?, ?, ?, ?, ?)", ...values);
}

/** Any change of the work within `reach` deletes the day. */
export function saveWorkTotals(archive: Archive, day: TotalledDay, prices: string, reach: Period, work: unknown): void {
  const values = [day.to, day.from, day.start, prices, reach.from, reach.to, JSON.stringify(work)];
  archive.run("INSERT INTO work_totals VALUES (?, ?, ?, ?, ?, ?, ?)", ...values);
}

/** Deletes the days that overlap the period. */
export function removeDayTotals(archive: Archive, table: "day_totals" | "work_totals", { from, to }: Period): void {
  archive.run(`DELETE FROM ${table} WHERE "to" > ? AND "from" < ?`, from, to);
}

/** By slug. A total that counts work in a project which this connection hides is left out. */
export function listThreadTotals<Effort>(archive: Archive, prices: string): Map<string, Effort> {
  if (!hasTotals(archive)) return new Map();
  const sql = `SELECT json_group_array(json_array(thread, json(effort))) FROM thread_totals WHERE prices = ?
    AND NOT EXISTS (SELECT 1 FROM json_each(thread_totals.projects) WHERE value NOT IN (SELECT id FROM projects))`;
  return new Map(archive.json(sql, prices));
}

/** The threads that have no total at these prices, and none of whose sessions has gone on since a time. */
export function listThreadsToTotal(
  archive: Archive,
  prices: string,
  restingSince: number,
): { slug: string; entries: number }[] {
  const sql = `SELECT json_group_array(json_object('slug', slug, 'entries', facts ->> 'entries')) FROM threads
    WHERE CASE WHEN slug IN (SELECT thread FROM thread_totals WHERE prices = ?) THEN false ELSE slug NOT IN
      (SELECT thread FROM thread_entries WHERE session IN (SELECT session FROM slots WHERE "from" >= ?)) END`;
  return archive.json(sql, prices, restingSince);
}

export function saveThreadTotal(archive: Archive, slug: string, prices: string, effort: unknown): void {
  const inThread = "session IN (SELECT session FROM thread_entries WHERE thread = ?1)";
  const sql = `INSERT OR REPLACE INTO thread_totals SELECT ?1, ?2, json_group_array(DISTINCT project), ?3 FROM places
    WHERE id IN (SELECT place FROM spend WHERE ${inThread} UNION SELECT place FROM slots WHERE ${inThread})
    HAVING EXISTS (SELECT 1 FROM thread_entries WHERE thread = ?1)`;
  archive.run(sql, slug, prices, JSON.stringify(effort));
}

/** An archive that no writer has migrated yet has none. */
function hasTotals(archive: Archive): boolean {
  return archive.value("PRAGMA user_version") !== 1;
}
