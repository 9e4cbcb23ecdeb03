import { ALL_TIME, type Period } from "../system/time.ts";
import { POSITIONS, rowsOfSession } from "./ids.ts";

/** The part of the history that a command looks at. */
export interface Scope extends Period {
  projects?: number[];
  session?: number;
}

export const EVERYTHING: Scope = ALL_TIME;

export function isEverything({ from, to, projects, session }: Scope): boolean {
  return from === ALL_TIME.from && to === ALL_TIME.to && !projects && session === undefined;
}

// A scope holds only numbers, so its conditions are written out in full.

export function slotsInScope(scope: Scope): string {
  const session = scope.session === undefined ? "" : ` AND session = ${scope.session}`;
  return `slots."to" > ${scope.from} AND slots."from" < ${scope.to}${session}${placeCondition(scope)}`;
}

export function placeCondition({ projects }: Scope): string {
  return projects ? ` AND place IN (SELECT id FROM places WHERE project IN (${projects.join()}))` : "";
}

export function eventsInScope(scope: Scope): string {
  return `time >= ${scope.from} AND time < ${scope.to}${sessionCondition("events", scope)}${placeCondition(scope)}`;
}

/** An entry is in a project by its session's slot or, where the archive has none, by the name that it gives. */
export function notesInScope(scope: Scope): string {
  const period = `notes."to" > ${scope.from} AND notes."from" < ${scope.to}${sessionCondition("notes", scope)}`;
  if (!scope.projects) return period;
  const slot = `SELECT 1 FROM slots WHERE session = notes.id / ${POSITIONS} AND slots."from" < notes."to" AND slots."to" > notes."from"`;
  const names = `SELECT name FROM projects WHERE id IN (${scope.projects}) UNION SELECT label FROM projects WHERE id IN (${scope.projects})`;
  return `${period} AND (EXISTS (${slot}${placeCondition(scope)}) OR (NOT EXISTS (${slot}) AND notes.project IN (${names})))`;
}

function sessionCondition(table: string, { session }: Scope): string {
  return session === undefined ? "" : ` AND ${table}.id BETWEEN ${rowsOfSession(session).join(" AND ")}`;
}
