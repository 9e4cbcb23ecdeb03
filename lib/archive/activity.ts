import type { Period } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { ENTRY_JOINS, type IndexedEntry, selectEntries } from "./entries.ts";
import { ASIDE } from "./events.ts";
import { sqlInSession } from "./ids.ts";
import type { Place } from "./projects.ts";
import { IN_SLOT, notesInScope, type Scope, slotsInScope, slotsOverlapping } from "./scope.ts";
import { SLOT_FIELDS, type Slot } from "./slots.ts";

/** A slot that opens by looking up earlier work is work only if a tool then does something else. */
const HOLDS_WORK = `(EXISTS (SELECT 1 FROM events WHERE ${IN_SLOT} AND NOT aside AND kind = 'tool')
  OR (EXISTS (SELECT 1 FROM events WHERE ${IN_SLOT} AND NOT aside AND kind IN ('prompt', 'reply', 'commit'))
    AND NOT EXISTS (SELECT 1 FROM events WHERE events.id BETWEEN firstEvent AND min(lastEvent, firstEvent + 2) AND aside = ${ASIDE.recall})))`;

const IS_WORK = `(notes.kind = 'entry' OR (notes.kind = 'plain' AND ${HOLDS_WORK}))`;

/** The entries that tell of work, in time order. */
export function listWorkEntries(archive: Archive, scope: Scope): IndexedEntry[] {
  return selectEntries(archive, "notes", `${IS_WORK} AND ${notesInScope(scope)}`);
}

/** When the latest entry in scope began, headless runs apart. */
export function findLatestWorkTime(archive: Archive, scope: Scope): number | undefined {
  return archive.value(
    `SELECT notes."from" FROM notes ${ENTRY_JOINS}
      WHERE ${IS_WORK} AND headless IS NOT 1 AND ${notesInScope(scope)} ORDER BY notes."to" DESC LIMIT 1`,
  );
}

/** The user's own latest slot of work, or else that of a headless run. */
export function findLatestWorkSlot(archive: Archive, scope: Scope, exceptSession = 0): Slot | undefined {
  const sql = `SELECT ${SLOT_FIELDS} FROM slots WHERE ${slotsInScope(scope, "?1", "?2")} AND session != ?3 AND slots.headless = ?4
      AND state != 'deleted' AND ${HOLDS_WORK}
    ORDER BY "from" DESC, (SELECT time FROM events WHERE id = lastEvent) DESC LIMIT 1`;
  const values = [scope.from, scope.to, exceptSession];
  return archive.get(sql, ...values, 0) ?? archive.get(sql, ...values, 1);
}

export function listActiveProjects(archive: Archive, scope: Scope): number[] {
  const sql = `SELECT DISTINCT project FROM slots JOIN places ON places.id = place WHERE ${slotsInScope(scope)}`;
  return archive.all<{ project: number }>(sql).map(({ project }) => project);
}

/** For each project, the times of its activity, in no order. */
export function listEventTimes(
  archive: Archive,
  scope: Scope,
  idleLimit: number,
  sessions?: number[],
): { project: number; times: number[] }[] {
  const sql = `SELECT project, json_group_array(time) AS times FROM (${sqlActivity(scope, idleLimit, sessions)})
    CROSS JOIN places ON places.id = place GROUP BY project`;
  return archive
    .all<{ project: number; times: string }>(sql, scope.from, scope.to)
    .map(({ project, times }) => ({ project, times: JSON.parse(times) }));
}

/** When and where a session did something. */
export interface Moment {
  session: number;
  place: number;
  time: number;
}

/** The same times as `listEventTimes` gives, each with its session and its slot's place. */
export function listMoments(archive: Archive, scope: Scope, idleLimit: number, sessions?: number[]): Moment[] {
  return archive.json(
    `SELECT json_group_array(json_object('session', session, 'place', place, 'time', time))
    FROM (${sqlActivity(scope, idleLimit, sessions)})`,
    scope.from,
    scope.to,
  );
}

/**
 * The times of the events in sessions that someone attended. A slot that is too short to hold a gap of `idleLimit`
 * gives only its first and last. The scope's period is bound as ?1 and ?2.
 */
function sqlActivity(scope: Scope, idleLimit: number, sessions?: number[]): string {
  const chosen = `SELECT * FROM slots WHERE ${slotsInScope(scope, "?1", "?2")} AND NOT headless${sessions ? ` AND session IN (${sessions})` : ""}`;
  const isShort = `slots."to" - slots."from" <= ${idleLimit}`;
  return `WITH chosen AS (${chosen}) SELECT session, place, firstTime AS time FROM chosen AS slots WHERE ${isShort}
    UNION ALL SELECT session, place, lastTime FROM chosen AS slots WHERE ${isShort}
    UNION ALL SELECT session, slots.place, time FROM chosen AS slots CROSS JOIN events ON ${IN_SLOT} WHERE NOT ${isShort}`;
}

export type Run = [id: number, time: number, result: "commit" | "ok" | "failed" | "declined" | null];

/** The slots from ?1 to ?2 that are of the session ?3, or in the project ?4 on the branch ?5. */
const IS_AROUND = `${slotsOverlapping("?1", "?2")}
  AND (+session = ?3 OR place IN (SELECT id FROM places WHERE project = ?4 AND ?5 IN ('', lower(branch))))`;

/** The commands of a period that follow its last commit: those of one session, and any others on the place's branch. */
export function listUncommittedRuns(archive: Archive, { from, to }: Period, session: number, place: Place): Run[] {
  const around = [to, session, place.project, place.branch.toLowerCase()];
  // With `EXISTS` before the subquery, SQLite would build a temporary index of all events each time.
  const lastCommitSql = `SELECT "from" FROM slots WHERE ${IS_AROUND}
    AND (SELECT 1 FROM events WHERE ${IN_SLOT} AND NOT aside AND kind = 'commit') ORDER BY "from" DESC LIMIT 1`;
  const runsSql = `SELECT json_group_array(json_array(events.id, time, iif(kind = 'commit', kind, outcome)))
    FROM (SELECT * FROM slots WHERE ${IS_AROUND}) AS slots
    CROSS JOIN events ON ${IN_SLOT} WHERE NOT aside AND (action = 'run' OR kind = 'commit')`;
  const since = Math.max(from, archive.value<number>(lastCommitSql, from, ...around) ?? from);
  const runs = archive.json<Run[]>(runsSql, since, ...around).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  return runs.slice(runs.findLastIndex(([, , result]) => result === "commit") + 1);
}

/** The ids of a period's commits and commands in a session, or on a branch. There, a command must pass and hold a word. */
export function listRunsWith(
  archive: Archive,
  { from, to }: Period,
  among: { session: number } | Pick<Place, "project" | "branch">,
  words: string[],
): number[] {
  const around = "session" in among ? [among.session, null, null] : [null, among.project, among.branch];
  const holdsWord = words.map((_, index) => `instr(text, ?${index + 6})`).join(" OR ");
  const sql = `SELECT json_group_array(events.id) FROM (SELECT * FROM slots WHERE ${IS_AROUND}) AS slots
    CROSS JOIN events ON ${IN_SLOT}
    WHERE NOT aside AND (+kind = 'commit' OR (action = 'run' AND (session = ?3 OR (outcome = 'ok' AND (${holdsWord})))))`;
  return archive.json(sql, from, to, ...around, ...words);
}

/** The ids of a session's calls of these tools, its subagents' apart. */
export function listToolCalls(archive: Archive, session: number, tools: string[]): number[] {
  const sql = `SELECT json_group_array(id) FROM events WHERE ${sqlInSession("id", "?1")}
    AND tool IN (SELECT value FROM json_each(?2)) AND NOT subagent AND NOT aside & ${ASIDE.withdrawn} AND outcome IS NOT 'failed'`;
  return archive.json(sql, session, JSON.stringify(tools));
}

/** The id of the session's last edit, or 0. */
export function findLastEdit(archive: Archive, session: number): number {
  const sql = `SELECT id FROM events WHERE ${sqlInSession("id", "?1")} AND action = 'edit' ORDER BY id DESC LIMIT 1`;
  return archive.value(sql, session) ?? 0;
}

/** The branches with work in scope, in lower case, the latest first. */
export function listActiveBranches(archive: Archive, scope: Scope): string[] {
  const sql = `SELECT lower(branch) AS name FROM slots JOIN places ON places.id = place WHERE ${slotsInScope(scope)}
    GROUP BY name ORDER BY max("from") DESC`;
  return archive.all<{ name: string }>(sql).map(({ name }) => name);
}
