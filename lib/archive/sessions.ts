import type { ProviderKind } from "../events/event.ts";
import { toStoredPath } from "../system/folders.ts";
import type { Archive } from "./archive.ts";
import { ASIDE } from "./events.ts";
import { rowId, sqlInSession } from "./ids.ts";
import type { Passage } from "./passages.ts";
import { type Scope, slotsInScope } from "./scope.ts";

export interface Session {
  id: number;
  uid: string;
  agent: string | null;
  place: number | null;
  started: number | null;
  ended: number | null;
  title: string | null;
  titledByUser: number;
  untitled: number;
  model: string | null;
  /** As its transcripts show it; `mixed` if they show several. Absent until the archive has been migrated. */
  providerKind?: string | null;
  context: number;
  peakContext: number;
  contextWindow: number | null;
  forkedFrom: number | null;
  machine: string | null;
  revision: number;
  ignored: number;
  recalling: number;
  events: number;
  logged: number;
}

/** What its entries need to know of a session. */
export type SessionOutline = Pick<Session, "uid" | "agent" | "machine" | "title" | "place">;

/** What reading a transcript changes. */
const READ_COLUMNS = [
  "agent",
  "place",
  "started",
  "ended",
  "title",
  "titledByUser",
  "model",
  "context",
  "peakContext",
  "contextWindow",
  "forkedFrom",
  "ignored",
  "untitled",
  "recalling",
  "events",
] as const;

export function ensureSession(archive: Archive, uid: string): Session {
  return getSession(archive, ensureSessionId(archive, uid));
}

/** Several times faster than the whole row. */
export function ensureSessionId(archive: Archive, uid: string): number {
  const known = findSessionId(archive, uid);
  if (known !== undefined) return known;
  archive.run("INSERT INTO sessions (uid) VALUES (?)", uid);
  return findSessionId(archive, uid) as number;
}

/** Those that are new get their ids in this order. */
export function ensureSessions(archive: Archive, uids: string[]): void {
  archive.run("INSERT OR IGNORE INTO sessions (uid) SELECT value FROM json_each(?)", JSON.stringify(uids));
}

/** The sessions that have a slot on this day, by their ids. */
export function outlineDaySessions(archive: Archive, date: string): Map<number, SessionOutline> {
  const sql = `SELECT json_group_array(json_array(id, json_object('uid', uid, 'agent', agent, 'machine', machine, 'title', title, 'place', place)))
    FROM sessions WHERE id IN (SELECT session FROM slots WHERE date = ?)`;
  return new Map(archive.json(sql, date));
}

export function findSessionId(archive: Archive, uid: string): number | undefined {
  return archive.value("SELECT id FROM sessions WHERE uid = ?", uid);
}

export function findSession(archive: Archive, uid: string): Session | undefined {
  return archive.get("SELECT * FROM sessions WHERE uid = ?", uid);
}

export function getSession(archive: Archive, id: number): Session {
  return archive.get("SELECT * FROM sessions WHERE id = ?", id) as Session;
}

/** Without the empty row that a conflict copy leaves when it is merged, whose id goes on after its session's UUID. */
export function findSessionsByPrefix(archive: Archive, prefix: string): Session[] {
  const sql = `SELECT * FROM sessions WHERE uid >= ?1 AND uid < ?1 || char(1114111)
    AND (started NOT NULL OR agent IS NULL OR length(uid) <= 36) LIMIT 10`;
  return archive.all(sql, prefix);
}

export function saveSession(archive: Archive, session: Session): void {
  const sql = `UPDATE sessions SET ${READ_COLUMNS.map((column) => `${column} = ?`)} WHERE id = ?`;
  archive.run(sql, ...READ_COLUMNS.map((column) => session[column]), session.id);
}

/** A guess counts only while nothing else is known. */
export function noteProviderKind(archive: Archive, uid: string, { name, isGuess }: ProviderKind): void {
  const sql = `UPDATE sessions SET providerKind = iif(providerKind IS NULL, ?1, 'mixed')
    WHERE uid = ?2 AND (providerKind IS NULL OR (providerKind != ?1 AND NOT ?3))`;
  archive.run(sql, name, uid, Number(isGuess));
}

/** Has the next export write the session again. */
export function markAmended(archive: Archive, session: number): void {
  archive.run("UPDATE sessions SET amendments = amendments + 1 WHERE id = ?", session);
}

export function passagesOfTitle({ id, title }: Session): Passage[] {
  return title ? [{ row: rowId(id, 0), field: "title", text: title }] : [];
}

export function listUnloggedSessions(archive: Archive, limit: number): Session[] {
  return archive.all("SELECT * FROM sessions WHERE logged < events LIMIT ?", limit);
}

export function markLogged(archive: Archive, session: number, logged: number): void {
  archive.run("UPDATE sessions SET logged = ? WHERE id = ?", logged, session);
}

/** The sessions with work in scope, the latest first. */
export function listSessions(archive: Archive, scope: Scope, limit: number): Session[] {
  const sql = `SELECT * FROM sessions WHERE id IN (SELECT session FROM slots WHERE ${slotsInScope(scope)} AND state != 'empty')
    ORDER BY ended DESC LIMIT ?`;
  return archive.all(sql, limit);
}

export interface SessionCounts {
  prompts: number;
  toolCalls: number;
  succeededCalls: number;
  failedCalls: number;
  compactions: number;
  firstPrompt: string | null;
}

export function countSessionEvents(archive: Archive, session: number): SessionCounts {
  const inSession = sqlInSession("id", "?1");
  const sql = `SELECT count(*) FILTER (WHERE kind = 'prompt') AS prompts,
      count(*) FILTER (WHERE kind = 'tool') AS toolCalls,
      count(*) FILTER (WHERE outcome = 'ok') AS succeededCalls,
      count(*) FILTER (WHERE outcome = 'failed') AS failedCalls,
      count(*) FILTER (WHERE kind = 'compaction' AND NOT subagent) AS compactions,
      (SELECT text FROM events WHERE ${inSession} AND kind = 'prompt' AND NOT aside & ${ASIDE.withdrawn} LIMIT 1) AS firstPrompt
    FROM events WHERE ${inSession}`;
  return archive.get(sql, session) as SessionCounts;
}

interface HistoryCounts {
  sessions: number;
  events: number;
}

export function countHistory(archive: Archive): HistoryCounts {
  const sql = "SELECT count(*) AS sessions, total(events) AS events FROM sessions WHERE started NOT NULL";
  return archive.get(sql) as HistoryCounts;
}

/** The shortest start of an id that means this session alone: eight characters or more, after a prefix such as `ses_`. */
export function abbreviateSession(archive: Archive, uid: string): string {
  let length = 8 + (uid.match(/^[a-z]+_/)?.[0].length ?? 0);
  while (length < uid.length && findSessionsByPrefix(archive, uid.slice(0, length)).length > 1) length += 5;
  return uid.slice(0, length);
}

/** A session that began in this very folder comes before a later one elsewhere in the project. */
export function findLatestSession(archive: Archive, cwd: string, project: number | undefined): Session | undefined {
  const sql = `SELECT sessions.* FROM sessions JOIN places ON places.id = place
    WHERE cwd = ?1 OR project = ?2 ORDER BY cwd = ?1 DESC, ended DESC LIMIT 1`;
  return archive.get(sql, toStoredPath(cwd), project ?? null);
}

export function listSessionNames(archive: Archive, name: "uid" | "agent", ids: number[]): Map<number, string> {
  return new Map(archive.json(`SELECT json_group_array(json_array(id, ${name})) FROM sessions WHERE id IN (${ids})`));
}

export function listSessionStarts(archive: Archive, ids: number[]): Map<number, number | null> {
  return new Map(archive.json(`SELECT json_group_array(json_array(id, started)) FROM sessions WHERE id IN (${ids})`));
}
