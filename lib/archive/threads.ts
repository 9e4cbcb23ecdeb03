import { LINE_KINDS } from "../events/entry-facts.ts";
import { unique } from "../system/collections.ts";
import { DAY, type Period } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { type IndexedEntry, selectEntries } from "./entries.ts";
import { sqlInSession, sqlSessionOf } from "./ids.ts";
import { listProjects } from "./projects.ts";
import { EVERYTHING, isEverything, notesInScope, type Scope, slotsInScope } from "./scope.ts";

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

/** Names an entry by the agent's id of its session, and its start. */
interface EntryStart {
  session: string;
  from: number;
}

export function listThreads(archive: Archive, scope: Scope = EVERYTHING): Thread[] {
  const inScope = `slug IN (SELECT thread FROM notes CROSS JOIN thread_entries
    ON session = ${sqlSessionOf("notes.id")} AND thread_entries."from" = notes."from"
    WHERE ${notesInScope(scope)})`;
  const sql = `SELECT json_group_array(json(facts) ORDER BY last DESC, slug) FROM threads WHERE ${isEverything(scope) ? 1 : inScope}`;
  return relabel(archive, archive.json(sql));
}

export function getThread(archive: Archive, slug: string): Thread | undefined {
  return relabel<Thread>(
    archive,
    archive.json("SELECT json_group_array(json(facts)) FROM threads WHERE slug = ?", slug),
  )[0];
}

/** A thread's file may name a project that has since been renamed or merged. */
export function relabel<Item extends Pick<Thread, "projects">>(archive: Archive, threads: Item[]): Item[] {
  if (threads.length === 0) return [];
  const projects = listProjects(archive);
  const labels = new Map(projects.flatMap(({ label, aliases }) => aliases.map((alias) => [alias, label])));
  for (const { label } of projects) labels.delete(label);
  return threads.map((thread) => ({
    ...thread,
    projects: unique(thread.projects.map((name) => labels.get(name) ?? name)),
  }));
}

export function listThreadStamps(archive: Archive): Map<string, string> {
  return new Map(archive.json("SELECT json_group_array(json_array(slug, facts ->> 'stamp')) FROM threads"));
}

/** The archive has to know the sessions of the entries. */
export function saveThread(archive: Archive, thread: Thread, entries: EntryStart[]): void {
  removeThread(archive, thread.slug);
  archive.run("INSERT INTO threads VALUES (?, ?, ?)", thread.slug, thread.last, JSON.stringify(thread));
  const sql = `INSERT OR REPLACE INTO thread_entries
    SELECT sessions.id, value ->> 1, ? FROM json_each(?) CROSS JOIN sessions ON uid = value ->> 0`;
  archive.run(sql, thread.slug, encodeStarts(entries));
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

/** The threads of `listThreadsIn`, with their names. */
export function listThreadNamesIn(archive: Archive, period: Period): Pick<Thread, "slug" | "name">[] {
  const sql = "SELECT slug, facts ->> 'name' AS name FROM json_each(?) CROSS JOIN threads ON slug = value ORDER BY key";
  return archive.all(sql, JSON.stringify(listThreadsIn(archive, period)));
}

const WORK_CHOICES = {
  all: "true",
  placed: "thread NOT NULL",
  withRequests: `instr(details, '${LINE_KINDS.pullRequests.label}: ')`,
};

/** The entries that end after a time, in order. */
export function listWorkSince(archive: Archive, since: number): IndexedEntry[] {
  return selectEntries(archive, "notes", `notes."to" > ${since} AND uid IS NOT NULL`);
}

/** The time that the entries of `listWorkSince` cover, and the labels of the projects that have slots in it. */
export function outlineWorkSince(archive: Archive, since: number): { period: Period; labels: string[] } {
  const sql = `SELECT json_object('from', coalesce(min("from"), 0), 'to', coalesce(max("to"), 0))
    FROM notes WHERE "to" > ? AND kind IN ('entry', 'plain')`;
  const period = archive.json<Period>(sql, since);
  const labels = `SELECT json_group_array(DISTINCT label) FROM places JOIN projects ON projects.id = project
    WHERE places.id IN (SELECT place FROM slots WHERE ${slotsInScope(period)})`;
  return { period, labels: archive.json(labels) };
}

/** In order. */
export function listWorkBegunIn(
  archive: Archive,
  { from, to }: Period,
  choice: keyof typeof WORK_CHOICES,
): IndexedEntry[] {
  // No note spans two days, which lets the index of their ends bound the search.
  const condition = `notes."to" BETWEEN ?1 AND ?2 + ${2 * DAY} AND notes."from" >= ?1 AND notes."from" < ?2`;
  return selectEntries(archive, "notes", `${condition} AND uid IS NOT NULL AND ${WORK_CHOICES[choice]}`, from, to);
}

/** The log's entries with these sessions and starts, in order. Those that the log no longer has are left out. */
export function findWork(archive: Archive, keys: EntryStart[]): IndexedEntry[] {
  // A unary `+` drops the column's type, with which SQLite would not use an index on an expression.
  const asked = `SELECT DISTINCT +sessions.id AS owner, value ->> 1 AS start
    FROM json_each(?) CROSS JOIN sessions ON uid = value ->> 0`;
  return selectEntries(archive, `(${asked}) CROSS JOIN notes`, isEntryAt("owner", "start"), encodeStarts(keys));
}

/** The range of ids serves an archive that has not been migrated yet, and so lacks the index `notes_by_start`. */
function isEntryAt(session: string, start: string): string {
  return `${sqlSessionOf("notes.id")} = ${session} AND notes."from" = ${start} AND ${sqlInSession("notes.id", session)}`;
}

function encodeStarts(entries: EntryStart[]): string {
  return JSON.stringify(entries.map(({ session, from }) => [session, from]));
}

/** The days whose files link to the thread. */
export function listThreadDates(archive: Archive, slug: string): string[] {
  const sql = `SELECT DISTINCT date FROM thread_entries AS entry CROSS JOIN days
    ON date BETWEEN date(entry."from" / 1000, 'unixepoch', '-1 day') AND date(entry."from" / 1000, 'unixepoch', '+1 day')
      AND days."from" <= entry."from" AND entry."from" < days."to"
    WHERE thread = ?`;
  return archive.all<{ date: string }>(sql, slug).map(({ date }) => date);
}

/** The session and the start of each entry of one thread, or of all. */
export function listPlaced(archive: Archive, slug?: string): [string, number][] {
  const sql = `SELECT json_group_array(json_array(uid, "from"))
    FROM thread_entries CROSS JOIN sessions ON sessions.id = session ${slug ? "WHERE thread = ?" : ""}`;
  return slug ? archive.json(sql, slug) : archive.json(sql);
}

/** The entries of these threads, by the archive's id of their session and their start. */
export function listThreadEntries(
  archive: Archive,
  slugs: string[],
): { thread: string; session: number; from: number }[] {
  const sql = `SELECT json_group_array(json_object('thread', thread, 'session', session, 'from', "from"))
    FROM thread_entries WHERE thread IN (SELECT value FROM json_each(?))`;
  return archive.json(sql, JSON.stringify(slugs));
}

/** Those of the entries that are still in the log, and in no thread. */
export function keepUnplaced<Entry extends Pick<IndexedEntry, "session" | "from">>(
  archive: Archive,
  entries: Entry[],
): Entry[] {
  const sql = `SELECT json_group_array(NOT EXISTS (SELECT 1 FROM thread_entries WHERE session = value ->> 0 AND "from" = value ->> 1)
      AND EXISTS (SELECT 1 FROM notes WHERE ${isEntryAt("(value ->> 0)", "(value ->> 1)")}))
    FROM json_each(?)`;
  const isFree = archive.json<number[]>(sql, JSON.stringify(entries.map(({ session, from }) => [session, from])));
  return entries.filter((_, index) => isFree[index]);
}

export function listPendingThreads(archive: Archive): Thread[] {
  return archive.json("SELECT json_group_array(json(facts) ORDER BY last DESC) FROM threads WHERE facts ->> 'owed'");
}
