import type { Facts, HeadlineSource } from "../events/entry-facts.ts";
import type { Period } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { ENTRY_JOINS } from "./entries.ts";
import { NO_SESSION, sqlInSession, sqlSessionOf } from "./ids.ts";
import { isEverything, notesInScope, type Scope } from "./scope.ts";
import type { Session } from "./sessions.ts";

/** What the overview needs of an entry. Years of whole entries would take several times as long to read. */
export interface Outline extends Period {
  session: number;
  label: string;
  repository: string;
  branch: string;
  headline: string;
  tags: string;
  /** Null also if the thread is hidden, since its slug may tell of a private project. */
  thread: string | null;
  /** These two are null if the entry was written by hand or on another machine. */
  firstEvent: number | null;
  /** From its first event to its last. Null also for a headless run. */
  duration: number | null;
  /** Null until its day has been indexed by this release. */
  typed: (Partial<Facts> & { source: HeadlineSource }) | null;
}

type OutlineRow = [
  from: number,
  to: number,
  session: number,
  label: string,
  repository: string,
  branch: string,
  headline: string,
  tags: string,
  thread: Outline["thread"],
  firstEvent: Outline["firstEvent"],
  duration: Outline["duration"],
  typed: Outline["typed"],
];

/** When the latest note ends that is not among the `count` latest in scope. Undefined if there are no more than those. */
export function findEndBeforeLatest(archive: Archive, scope: Scope, count: number): number | undefined {
  // Without a condition, the index alone answers this.
  return archive.value(
    `SELECT "to" FROM notes WHERE ${isEverything(scope) ? "true" : notesInScope(scope)} ORDER BY "to" DESC LIMIT 1 OFFSET ?`,
    count,
  );
}

/** In time order. */
export function listOutlines(archive: Archive, scope: Scope): Outline[] {
  const typed = archive.value("PRAGMA user_version") === 1 ? "NULL" : "typed";
  const fields = `json_array(notes."from", notes."to", ${sqlSessionOf("notes.id")}, coalesce(label, notes.project, 'other'),
    coalesce('#' || places.project, notes.project, ''), coalesce(notes.branch, ''), text, tags, slug, firstEvent,
    iif(headless, NULL, lastTime - firstTime))`;
  // The facts are JSON already. Joining them on as text saves SQLite from parsing them.
  const sql = `SELECT '[' || group_concat(rtrim(${fields}, ']') || ',' || coalesce(${typed}, 'null') || ']') || ']'
    FROM notes ${ENTRY_JOINS}
    LEFT JOIN thread_entries AS placed ON placed.session = ${sqlSessionOf("notes.id")} AND placed."from" = notes."from"
    LEFT JOIN threads ON slug = thread
    WHERE kind IN ('entry', 'plain') AND ${notesInScope(scope)}`;
  return (archive.json<OutlineRow[] | null>(sql) ?? []).map(readOutline).sort((a, b) => a.from - b.from);
}

function readOutline(row: OutlineRow): Outline {
  return {
    from: row[0],
    to: row[1],
    session: row[2],
    label: row[3],
    repository: row[4],
    branch: row[5],
    headline: row[6],
    tags: row[7],
    thread: row[8],
    firstEvent: row[9],
    duration: row[10],
    typed: row[11],
  };
}

/** `isAlike` says that another session's id begins with the same `length` characters. */
export function listSessionOutlines(
  archive: Archive,
  ids: number[],
  length: number,
): (Pick<Session, "id" | "uid" | "agent" | "place"> & { isAlike: number })[] {
  const start = `substr(sessions.uid, 1, ${length})`;
  const isAlike = `EXISTS (SELECT 1 FROM sessions AS other
    WHERE other.uid BETWEEN ${start} AND ${start} || char(1114111) AND other.id != sessions.id)`;
  return archive.json(`SELECT json_group_array(json_object('id', id, 'uid', uid, 'agent', agent, 'place', place, 'isAlike', ${isAlike}))
    FROM sessions WHERE id IN (${ids})`);
}

/** The Daily Summaries that the model or the user wrote. */
export function listDaySummaries(archive: Archive, scope: Scope): { date: string; text: string }[] {
  return archive.all(
    `SELECT substr(file, 1, 10) AS date, text FROM notes WHERE kind = 'day' AND ${sqlInSession("id", String(NO_SESSION))} AND ${notesInScope(scope)}`,
  );
}
