import type { Forgotten } from "../redact/forgotten.ts";
import { groupBy } from "../system/collections.ts";
import { DAY } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { replaceArchiveCopies } from "./backups.ts";
import type { StoredCommit } from "./commits.ts";
import {
  getEvents,
  LATE_CHANGES,
  listSessionEvents,
  passagesOfEvent,
  type StoredEvent,
  selectEvents,
} from "./events.ts";
import { rowsOfSession, sessionOfRow, sqlInSession, sqlSessionOf } from "./ids.ts";
import { getMark, setMark } from "./marks.ts";
import { type Note, passagesOfNote } from "./notes.ts";
import { compactIndex, indexPassages, markIndexOutdated, type Passage, unindexPassages } from "./passages.ts";
import { findProjectByKey, mergeProject } from "./projects.ts";
import { readRequest, removeRequests, type StoredRequest } from "./requests.ts";
import { eventsInScope, IN_SLOT, placeCondition, type Scope } from "./scope.ts";
import { getSession, passagesOfTitle, type Session } from "./sessions.ts";
import { SLOT_FIELDS, type Slot } from "./slots.ts";
import { clearWords, pruneWords, removeMaskedWords } from "./words.ts";

// What these remove stays in the bytes of the file and of its backups. `scrubArchive` must follow.

const IDS = "(SELECT value FROM json_each(?))";
/** The columns, besides those of events, that hold plain text from outside. */
const TEXT_COLUMNS = {
  sessions: ["title"],
  places: ["cwd", "branch", "root"],
  projects: ["name", "label", "remote", "aliases"],
  folders: ["path"],
  commits: ["subject", "files"],
  calls: ["message"],
};

export function listAllSessions(archive: Archive): Session[] {
  return archive.all("SELECT * FROM sessions ORDER BY id");
}

export function listEventIds(archive: Archive, scope: Scope): number[] {
  return archive.json(`SELECT json_group_array(id) FROM events WHERE ${eventsInScope(scope)}`);
}

export function listSlotsHolding(archive: Archive, events: number[]): Slot[] {
  // The lower bound keeps an event from being compared with all the slots of a long session.
  const sql = `SELECT DISTINCT ${SLOT_FIELDS} FROM events CROSS JOIN slots
    ON session = ${sqlSessionOf("events.id")} AND slots."from" > time - ${DAY} AND ${IN_SLOT} WHERE events.id IN ${IDS}`;
  return archive.all(sql, JSON.stringify(events));
}

export function listEventKeys(archive: Archive, events: number[]): number[] {
  return archive.json(`SELECT json_group_array(key) FROM events WHERE id IN ${IDS}`, JSON.stringify(events));
}

export function listRequestKeys(archive: Archive, scope: Scope, sessions: number[]): number[] {
  const sql = `SELECT json_group_array(key) FROM requests WHERE ${spendInScope(scope)} AND session IN ${IDS}`;
  return archive.json(sql, JSON.stringify(sessions));
}

/** Those with one of these keys, and all before a time. */
export function listErasedEvents(archive: Archive, keys: number[], before: number): number[] {
  return archive.json(`SELECT json_group_array(id) FROM events WHERE ${erasedBy(before)}`, JSON.stringify(keys));
}

/** Those that are linked to the events and, given a scope, those in it. */
export function listCommitsOf(archive: Archive, events: number[], scope?: Scope): StoredCommit[] {
  const inScope = scope && scope.session === undefined ? ` OR (${spendInScope(scope)})` : "";
  return archive.all(`SELECT * FROM commits WHERE event IN ${IDS}${inScope}`, JSON.stringify(events));
}

export function eraseEvents(archive: Archive, events: number[]): void {
  for (const own of groupBy(events, sessionOfRow).values()) {
    const ids = JSON.stringify(own);
    unindexPassages(archive, selectEvents(archive, `id IN ${IDS}`, ids).flatMap(passagesOfEvent));
    archive.run(`DELETE FROM events WHERE id IN ${IDS}`, ids);
  }
}

export function eraseRequests(archive: Archive, keys: number[], before: number): void {
  const rows = archive.all<StoredRequest>(`SELECT * FROM requests WHERE ${erasedBy(before)}`, JSON.stringify(keys));
  removeRequests(archive, rows.map(readRequest));
}

export function eraseCommits(archive: Archive, commits: StoredCommit[]): void {
  const ids = JSON.stringify(commits.map(({ id }) => id));
  archive.run(`DELETE FROM commit_hashes WHERE "commit" IN ${IDS}`, ids);
  archive.run(`DELETE FROM commits WHERE id IN ${IDS}`, ids);
}

export function saveEventTexts(archive: Archive, events: StoredEvent[]): void {
  const old = getEvents(
    archive,
    events.map(({ id }) => id),
  );
  reindex(archive, old.flatMap(passagesOfEvent), events.flatMap(passagesOfEvent));
  for (const { id, text, tool, ref, output } of events)
    archive.run("UPDATE events SET (text, tool, ref, output) = (?, ?, ?, ?) WHERE id = ?", text, tool, ref, output, id);
}

/** The texts that `maskColumns` covers. */
export function listColumnTexts(archive: Archive): string[] {
  return Object.entries({ ...TEXT_COLUMNS, project_keys: ["key"] }).flatMap(([table, columns]) =>
    columns.flatMap((column) =>
      archive.json<string[]>(`SELECT json_group_array(DISTINCT ${column}) FROM ${table} WHERE ${column} NOT NULL`),
    ),
  );
}

/** Passes every other stored text through `mask`. */
export function maskColumns(archive: Archive, mask: (text: string) => string): void {
  const titles = listAllSessions(archive)
    .flatMap(passagesOfTitle)
    .filter(({ text }) => mask(text) !== text);
  reindex(
    archive,
    titles,
    titles.map((title) => ({ ...title, text: mask(title.text) })),
  );
  for (const [table, columns] of Object.entries(TEXT_COLUMNS))
    for (const column of columns) maskColumn(archive, table, column, mask);
  maskProjectKeys(archive, mask);
  removeMaskedWords(archive, mask);
}

/** The events stay, without their words, so that they are not read in again and their time still counts. */
export function expireText(archive: Archive, before: number): number {
  const isRaw = "time < ? AND kind NOT IN ('commit', 'pull-request') AND (text != '' OR output NOT NULL)";
  archive.run(
    `UPDATE sessions SET revision = ? WHERE id IN (SELECT ${sqlSessionOf("id")} FROM events WHERE ${isRaw})`,
    Date.now(),
    before,
  );
  const count = archive.run(`UPDATE events SET (text, output, signature) = ('', NULL, NULL) WHERE ${isRaw}`, before);
  if (count > 0) markIndexOutdated(archive);
  return count;
}

/** Counts its events anew, to be written afresh. Returns false, and removes it, if it has none left. */
export function resetSlot(archive: Archive, { session, from, shouldSummarize }: Slot): boolean {
  const sql = `UPDATE slots SET (state, changed, wanted) = ('unwritten', 1, ?3), (events, place, firstTime, lastTime) = (
      SELECT count(*) + total(${LATE_CHANGES}), coalesce(min(place), 0), coalesce(min(time), 0), coalesce(max(time), 0)
      FROM events WHERE ${IN_SLOT})
    WHERE session = ?1 AND "from" = ?2`;
  archive.run(sql, session, from, shouldSummarize);
  return archive.run(`DELETE FROM slots WHERE session = ? AND "from" = ? AND events = 0`, session, from) === 0;
}

export function resetSession(archive: Archive, session: number, keepsTitle: boolean): void {
  if (!keepsTitle) unindexPassages(archive, passagesOfTitle(getSession(archive, session)));
  const own = "FROM events WHERE id BETWEEN ?2 AND ?3";
  const sql = `UPDATE sessions SET revision = ?4, title = iif(?5, title, NULL), place = (SELECT place ${own} LIMIT 1),
    (started, ended) = (SELECT min(time), max(time) ${own}) WHERE id = ?1`;
  archive.run(sql, session, ...rowsOfSession(session), Date.now(), Number(keepsTitle));
}

/** Erases the events, requests and titles that the user's decisions name. */
export function eraseForgotten(archive: Archive, { keys, sessions, titles, before, cutoffs }: Forgotten): void {
  markIndexOutdated(archive);
  archive.run(`DELETE FROM events WHERE key IN ${IDS} OR time < ?`, JSON.stringify([...keys]), before);
  archive.run(`DELETE FROM requests WHERE key IN ${IDS} OR time < ?`, JSON.stringify([...keys]), before);
  for (const { id, uid } of listAllSessions(archive)) {
    const until = sessions.has(uid) ? Number.MAX_SAFE_INTEGER : cutoffs.get(uid);
    if (until || titles.has(uid)) archive.run("UPDATE sessions SET title = NULL WHERE id = ?", id);
    if (!until) continue;
    archive.run("DELETE FROM events WHERE id BETWEEN ? AND ? AND time < ?", ...rowsOfSession(id), until);
    archive.run("DELETE FROM requests WHERE session = ? AND time < ?", id, until);
  }
}

/**
 * Tidies the archive, and leaves no old byte in the file, its journal or a backup. `erase` runs first, in the same
 * transaction as the building of the index.
 */
export function scrubArchive(archive: Archive, erase?: () => void): void {
  archive.write(() => {
    erase?.();
    tidyArchive(archive);
  });
  replaceArchiveCopies(archive, () => {
    vacuum(archive);
    if (archive.value("PRAGMA wal_checkpoint(TRUNCATE)"))
      throw new Error("Another program is reading the archive, so its journal could not be emptied. Run this again.");
  });
}

/** `secure_delete` is not enough: when SQLite moves a row between pages, it can leave a copy in unused space. */
function vacuum(archive: Archive): void {
  const cacheSize = archive.value<number>("PRAGMA cache_size");
  // Each page is used only once, so a large cache only costs time.
  archive.run("PRAGMA cache_size = -500");
  try {
    archive.run("VACUUM");
  } finally {
    archive.run(`PRAGMA cache_size = ${cacheSize}`);
  }
}

/** Drops what nothing refers to any more, in the index too. */
export function tidyArchive(archive: Archive): void {
  // The events are read only if a place has neither requests nor commits, which is rare.
  archive.run(`DELETE FROM places WHERE CASE WHEN id NOT IN (SELECT place FROM spend UNION SELECT place FROM commits)
    THEN id NOT IN (SELECT place FROM events) END`);
  archive.run(
    `DELETE FROM turn_starts WHERE NOT EXISTS (SELECT 1 FROM events WHERE ${sqlInSession("events.id", "session")})`,
  );
  archive.run("DELETE FROM projects WHERE id NOT IN (SELECT project FROM places)");
  archive.run("DELETE FROM project_keys WHERE project NOT IN (SELECT id FROM projects)");
  archive.run("DELETE FROM folders WHERE project NOT IN (SELECT id FROM projects)");
  archive.run("DELETE FROM repositories WHERE folder NOT IN (SELECT key FROM project_keys)");
  if (getMark(archive, "index") === "outdated") rebuildIndex(archive);
  else {
    // The index keeps the terms of a removed passage until its segments are merged.
    compactIndex(archive);
    pruneWords(archive);
  }
}

/** An outdated index may lack the old passages, and is about to be built anew. */
function reindex(archive: Archive, old: Passage[], fresh: Passage[]): void {
  if (getMark(archive, "index") === "outdated") return;
  unindexPassages(archive, old);
  indexPassages(archive, fresh);
}

function maskColumn(archive: Archive, table: string, column: string, mask: (text: string) => string): void {
  const sql = `SELECT DISTINCT ${column} AS text FROM ${table} WHERE ${column} NOT NULL`;
  for (const { text } of archive.all<{ text: string }>(sql))
    if (mask(text) !== text) archive.run(`UPDATE ${table} SET ${column} = ? WHERE ${column} = ?`, mask(text), text);
}

/** Projects that can no longer be told apart become one: the one that lost its key would drop off the project lists. */
function maskProjectKeys(archive: Archive, mask: (text: string) => string): void {
  for (const { key } of archive.all<{ key: string }>("SELECT key FROM project_keys")) {
    const masked = mask(key);
    if (masked === key) continue;
    const [owner, holder] = [key, masked].map((each) => findProjectByKey(archive, each)?.id);
    if (owner && holder && owner !== holder) mergeProject(archive, owner, holder);
    archive.run("UPDATE OR REPLACE project_keys SET key = ? WHERE key = ?", masked, key);
  }
}

export function rebuildIndex(archive: Archive): void {
  archive.run("INSERT INTO passages (passages) VALUES ('delete-all')");
  clearWords(archive);
  setMark(archive, "index", "current");
  for (const session of listAllSessions(archive)) {
    indexPassages(archive, [
      ...passagesOfTitle(session),
      ...listSessionEvents(archive, session.id).flatMap(passagesOfEvent),
    ]);
  }
  indexPassages(archive, archive.all<Note>("SELECT * FROM notes WHERE kind != 'plain'").flatMap(passagesOfNote));
  compactIndex(archive);
}

/** Its parameter is a list of keys. There is no index on the time, so that is only compared if there is a limit. */
function erasedBy(before: number): string {
  return `key IN ${IDS}${before > 0 ? ` OR time < ${before}` : ""}`;
}

function spendInScope(scope: Scope): string {
  return `time >= ${scope.from} AND time < ${scope.to}${scope.session === undefined ? "" : ` AND session = ${scope.session}`}${placeCondition(scope)}`;
}
