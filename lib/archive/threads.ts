import type { Period } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { POSITIONS } from "./ids.ts";
import { EVERYTHING, isEverything, notesInScope, type Scope } from "./scope.ts";

/** What a thread's file says, for listing and finding it. The file is the record. */
export interface Thread {
  slug: string;
  stamp: string;
  name: string;
  aliases: string[];
  projects: string[];
  branches: string[];
  /** The threads that it was split from or into. */
  apart: string[];
  first: number;
  last: number;
  entries: number;
  state: string;
  /** The model could better its state. */
  owed: boolean;
  isOurs: boolean;
  /** Neither the model nor the user has named it yet. */
  provisional: boolean;
}

/** An entry of the log, as grouping sees it. */
export interface Work extends Period {
  session: number;
  uid: string;
  forkedFrom: number | null;
  date: string;
  offset: number | null;
  /** The same for all entries of one repository. */
  repository: string;
  project: string;
  branch: string | null;
  title: string | null;
  headline: string;
  details: string;
  shouldSummarize: number | null;
  thread: string | null;
}

export function listThreads(archive: Archive, scope: Scope = EVERYTHING): Thread[] {
  const inScope = `slug IN (SELECT thread FROM notes CROSS JOIN thread_entries
    ON session = notes.id / ${POSITIONS} AND thread_entries."from" = notes."from"
    WHERE ${notesInScope(scope)})`;
  const sql = `SELECT json_group_array(json(facts) ORDER BY last DESC, slug) FROM threads WHERE ${isEverything(scope) ? 1 : inScope}`;
  return archive.json(sql);
}

export function getThread(archive: Archive, slug: string): Thread | undefined {
  return archive.json("SELECT facts FROM threads WHERE slug = ?", slug) ?? undefined;
}

export function listThreadStamps(archive: Archive): Map<string, string> {
  return new Map(archive.json("SELECT json_group_array(json_array(slug, facts ->> 'stamp')) FROM threads"));
}

export function saveThread(archive: Archive, thread: Thread, entries: { session: number; from: number }[]): void {
  removeThread(archive, thread.slug);
  archive.run("INSERT INTO threads VALUES (?, ?, ?)", thread.slug, thread.last, JSON.stringify(thread));
  for (const { session, from } of entries)
    archive.run("INSERT OR REPLACE INTO thread_entries VALUES (?, ?, ?)", session, from, thread.slug);
}

export function removeThread(archive: Archive, slug: string): void {
  archive.run("DELETE FROM threads WHERE slug = ?", slug);
  archive.run("DELETE FROM thread_entries WHERE thread = ?", slug);
}

/** The thread of the session's entry that is nearest to this time. */
export function findThreadOf(archive: Archive, session: number, time: number): string | undefined {
  return archive.value(
    `SELECT thread FROM thread_entries WHERE session = ? ORDER BY abs("from" - ?) LIMIT 1`,
    session,
    time,
  );
}

export function listThreadsIn(archive: Archive, { from, to }: Period): string[] {
  const sql = `SELECT thread FROM thread_entries WHERE "from" >= ? AND "from" < ? GROUP BY thread ORDER BY min("from"), thread`;
  return archive.all<{ thread: string }>(sql, from, to).map(({ thread }) => thread);
}

const WORK = `SELECT json_group_array(json_object(
    'session', sessions.id, 'uid', uid, 'forkedFrom', forkedFrom, 'from', notes."from", 'to', notes."to",
    'date', substr(file, 1, 10), 'offset', offset, 'repository', coalesce('#' || places.project, notes.project, ''),
    'project', coalesce(notes.project, ''), 'branch', notes.branch, 'title', title, 'headline', text, 'details', details,
    'shouldSummarize', wanted, 'thread', thread
  ) ORDER BY notes."from", uid)`;
const WORK_JOINS = `JOIN sessions ON sessions.id = notes.id / ${POSITIONS}
  LEFT JOIN slots ON slots.session = sessions.id AND slots."from" = notes."from"
  LEFT JOIN places ON places.id = slots.place`;

/** The entries that end after a time, in order. */
export function listWorkSince(archive: Archive, since: number): Work[] {
  const sql = `${WORK} FROM notes ${WORK_JOINS}
    LEFT JOIN thread_entries AS placed ON placed.session = sessions.id AND placed."from" = notes."from" WHERE notes."to" > ?`;
  return archive.json(sql, since);
}

/** The log's entries with these sessions and starts, in order. Those that the log no longer has are left out. */
export function findWork(archive: Archive, keys: { session: string; from: number }[]): Work[] {
  // Each session's notes are gone through once, however many of them are asked for. The plus signs keep SQLite
  // from looking the pairs up one by one instead.
  const sql = `WITH asked AS (SELECT sessions.id AS owner, value ->> 'from' AS start
      FROM json_each(?) CROSS JOIN sessions ON uid = value ->> 'session')
    ${WORK} FROM (SELECT DISTINCT owner, NULL AS thread FROM asked)
    CROSS JOIN notes ON notes.id BETWEEN owner * ${POSITIONS} AND (owner + 1) * ${POSITIONS} - 1 ${WORK_JOINS}
    WHERE (+owner, +notes."from") IN asked`;
  return archive.json(sql, JSON.stringify(keys.map(({ session, from }) => ({ session, from }))));
}

/** The days whose files link to the thread. */
export function listThreadDates(archive: Archive, slug: string): string[] {
  const sql = `SELECT DISTINCT date FROM thread_entries AS entry CROSS JOIN days
    ON date BETWEEN date(entry."from" / 1000, 'unixepoch', '-1 day') AND date(entry."from" / 1000, 'unixepoch', '+1 day')
      AND days."from" <= entry."from" AND entry."from" < days."to"
    WHERE thread = ?`;
  return archive.all<{ date: string }>(sql, slug).map(({ date }) => date);
}

export function isPlaced(archive: Archive, { session, from }: Work): boolean {
  return archive.value(`SELECT 1 FROM thread_entries WHERE session = ? AND "from" = ?`, session, from) !== undefined;
}

export function listPendingThreads(archive: Archive): Thread[] {
  return archive.json("SELECT json_group_array(json(facts) ORDER BY last DESC) FROM threads WHERE facts ->> 'owed'");
}
