import { ALL_TIME, DAY, HOUR, type Period } from "../system/time.ts";
import { rowsOfSession, sqlSessionOf } from "./ids.ts";
import { KEY_IS_FOLDER } from "./projects.ts";

/** The part of the history that a command looks at. */
export interface Scope extends Period {
  projects?: number[];
  /** In lower case. */
  branch?: string;
  session?: number;
  /** Only for events. */
  tool?: string;
}

export const EVERYTHING: Scope = ALL_TIME;

const LOOK_BACKS = [7 * DAY, 60 * DAY];

/** Joins a slot with its events. */
export const IN_SLOT = `events.id BETWEEN firstEvent AND lastEvent AND time >= slots."from" AND time < slots."to"`;

export function isEverything({ from, to, projects, branch, session }: Scope): boolean {
  return from === ALL_TIME.from && to === ALL_TIME.to && !projects && !branch && session === undefined;
}

/**
 * The latest `count` items of a scope, without reading all of it: `list` is given ever longer periods at the end of the
 * scope until it returns enough. It has to return the latest first.
 */
export function takeLatest<Item>(scope: Scope, count: number, list: (recent: Scope) => Item[]): Item[] {
  const end = Math.min(scope.to, Date.now());
  for (const length of LOOK_BACKS.filter((each) => end - each > scope.from)) {
    const items = list({ ...scope, from: end - length });
    if (items.length >= count) return items.slice(0, count);
  }
  return list(scope).slice(0, count);
}

// A scope's conditions are written out in full: it holds numbers, and a branch that goes in as hexadecimal.
// No slot is longer than an hour and no note spans two days, which lets their indexes bound a period at both ends.

/** A query that runs for many periods binds `from` and `to`, so that it is prepared only once. */
export function slotsInScope(scope: Scope, from: number | string = scope.from, to: number | string = scope.to): string {
  const session = scope.session === undefined ? "" : ` AND session = ${scope.session}`;
  return `${slotsOverlapping(from, to)}${session}${placeCondition(scope)}`;
}

export function slotsOverlapping(from: number | string, to: number | string): string {
  return `slots."to" > ${from} AND slots."from" BETWEEN ${from} - ${HOUR} AND ${to} - 1`;
}

export function placeCondition({ projects, branch }: Scope): string {
  const conditions = [projects && `project IN (${projects})`, branch && `lower(branch) = ${sqlText(branch)}`].filter(
    Boolean,
  );
  return conditions.length > 0 ? ` AND place IN (SELECT id FROM places WHERE ${conditions.join(" AND ")})` : "";
}

export function eventsInScope(scope: Scope): string {
  const tool = scope.tool ? ` AND tool = ${sqlText(scope.tool)} COLLATE NOCASE` : "";
  return `time >= ${scope.from} AND time < ${scope.to}${tool}${sessionCondition("events", scope)}${placeCondition(scope)}`;
}

/** An entry is in a project by its session's slot or, where the archive has none, by the name that it gives. */
export function notesInScope(scope: Scope): string {
  const period = `notes."to" BETWEEN ${scope.from + 1} AND ${scope.to + 2 * DAY} AND notes."from" < ${scope.to}${sessionCondition("notes", scope)}`;
  const branch = scope.branch ? ` AND lower(notes.branch) = ${sqlText(scope.branch)}` : "";
  if (!scope.projects) return period + branch;
  const slot = `SELECT 1 FROM slots WHERE session = ${sqlSessionOf("notes.id")} AND ${slotsOverlapping('notes."from"', 'notes."to"')}`;
  return `${period}${branch} AND (EXISTS (${slot}${placeCondition(scope)}) OR (NOT EXISTS (${slot}) AND ${notesNaming(scope.projects)}))`;
}

/** A note names a project by its name or label, or by the end of its folder's path if that is no project's label. */
export function notesNaming(projects: number[]): string {
  return `notes.project IN (WITH RECURSIVE endings (ending) AS (
      SELECT key FROM project_keys WHERE project IN (${projects}) AND ${KEY_IS_FOLDER}
      UNION SELECT substr(ending, instr(ending, '/') + 1) FROM endings)
    SELECT ending FROM endings
    EXCEPT SELECT label FROM projects
    UNION SELECT name FROM projects WHERE id IN (${projects}) UNION SELECT label FROM projects WHERE id IN (${projects}))`;
}

function sessionCondition(table: string, { session }: Scope): string {
  return session === undefined ? "" : ` AND ${table}.id BETWEEN ${rowsOfSession(session).join(" AND ")}`;
}

export function sqlText(text: string): string {
  return `CAST(x'${Buffer.from(text).toString("hex")}' AS TEXT)`;
}
