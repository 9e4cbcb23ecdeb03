import type { Event } from "../../events/event.ts";
import { groupBy } from "../../system/collections.ts";
import { shortHash } from "../../system/hash.ts";
import { asCount, asFields, asText, type Fields, parseJson } from "../../system/json.ts";
import { findInDatabase, type Query } from "../database.ts";
import type { Memory, Rows, Transcript } from "../source.ts";
import { readSession } from "./session.ts";
import { createdAt, findRootSession, type StoredMessage } from "./stored.ts";
import { isPastRedo, readDeletedTurns } from "./undo.ts";

// OpenCode writes only to a session's last message, so a few index look-ups are enough to detect a change.
const SESSIONS = `SELECT s.id, parent_id, title, revert, s.time_created, max(s.time_updated, coalesce(last.time_updated, 0)) AS modified,
    (SELECT count(*) FROM message WHERE session_id = s.id) AS messages,
    (SELECT count(*) || ' ' || total(time_updated) FROM part WHERE message_id = last.id) AS parts
  FROM session s LEFT JOIN message last
    ON last.id = (SELECT id FROM message WHERE session_id = s.id ORDER BY time_created DESC, id DESC LIMIT 1)`;

const MESSAGES_FROM = "FROM message WHERE session_id = ? AND time_created >= ?";

/** The state that is stored with the transcript's cursor. A message is identified by its creation time. */
interface Progress {
  lastReply: number;
  messagesBefore: number;
  prompted: number[];
}

/** A subagent has a session of its own in OpenCode. Here it is one more transcript of the session that started it. */
export function findSessionRows(database: string): Transcript[] {
  return findInDatabase(database, (query) => {
    // At its first start OpenCode creates the file some time before the tables.
    const isNew = query("SELECT 1 FROM sqlite_master WHERE tbl_name NOT LIKE '%migration%' LIMIT 1").length === 0;
    const sessions = isNew ? [] : query(SESSIONS);
    const parents = new Map(sessions.map(({ id, parent_id }) => [id, asText(parent_id)]));
    return sessions.map((row) => ({
      key: asText(row.id),
      session: findRootSession(asText(row.id), (id) => parents.get(id)),
      stamp: shortHash(JSON.stringify([row, row.revert && isPastRedo(asCount(row.modified))])),
      created: asCount(row.time_created),
      modified: asCount(row.modified),
    }));
  });
}

/** Continues from the last reply that was read, since that reply may have been unfinished. */
export function readRows(
  query: Query,
  { session, rows: { key } }: Transcript & { rows: Rows },
  memory: Memory,
): Event[] {
  const [row] = query("SELECT * FROM session WHERE id = ?", key);
  if (!row) return [];
  const countBefore = (time: number): number =>
    asCount(
      query("SELECT count(*) AS count FROM message WHERE session_id = ? AND time_created < ?", key, time)[0]?.count,
    );
  const { lastReply = 0, messagesBefore = 0, prompted = [] }: Partial<Progress> = memory;
  // An undo, an import or a clock that was set back can add or remove earlier messages. The whole session is then read
  // again.
  const from = !row.revert && countBefore(lastReply) === messagesBefore ? lastReply : 0;
  const stored = { info: toSessionInfo(row), messages: listMessages(query, key, from), subagent: key !== session };
  const timesOf = (role: string): number[] => stored.messages.filter(({ info }) => info.role === role).map(createdAt);
  const next = timesOf("assistant").at(-1) ?? from;
  Object.assign(memory, {
    lastReply: next,
    messagesBefore: countBefore(next),
    prompted: [...prompted.filter((time) => time < from), ...timesOf("user")],
  } satisfies Progress);
  const expected = stored.subagent ? [] : prompted.filter((time) => time >= from);
  return [...readSession(stored), ...readDeletedTurns(stored, expected)];
}

function toSessionInfo(row: Fields): Fields {
  const [permission, revert] = [row.permission, row.revert].map((column) => parseJson(asText(column)));
  return { ...row, permission, revert, time: { updated: row.time_updated } };
}

function listMessages(query: Query, session: string, from: number): StoredMessage[] {
  const parts = groupBy(
    query(
      `SELECT message_id, data FROM part WHERE message_id IN (SELECT id ${MESSAGES_FROM}) ORDER BY message_id, id`,
      session,
      from,
    ),
    ({ message_id }) => message_id,
  );
  return query(`SELECT id, data ${MESSAGES_FROM} ORDER BY time_created, id`, session, from).map((row) => ({
    info: { ...parseData(row), id: row.id },
    parts: (parts.get(row.id) ?? []).map(parseData),
  }));
}

function parseData({ data }: Fields): Fields {
  return asFields(parseJson(asText(data)));
}
