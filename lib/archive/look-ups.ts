import type { ToolResult } from "../events/event.ts";
import type { Archive } from "./archive.ts";
import { sqlTyped } from "./entries.ts";
import { type StoredEvent, selectEvents, selectHeadings } from "./events.ts";
import { rowsOfSession, sqlInSession, sqlSessionOf } from "./ids.ts";
import { eventsInScope, type Scope, slotsInScope } from "./scope.ts";

const AMONG = "events.id IN (SELECT value FROM json_each(?1))";
const IS_QUESTION = "tool GLOB '*AskUserQuestion'";

/** A call that read or changed a file. */
export interface Touch {
  id: number;
  time: number;
  place: number;
  ref: string;
  action: "read" | "edit";
}

/** The calls that read or changed a file of this name, in any case. Without `rows` to choose from, every event is read. */
export function listTouches(archive: Archive, name: string, scope: Scope, rows?: number[]): Touch[] {
  const sql = `SELECT json_group_array(json_object('id', id, 'time', time, 'place', place, 'ref', ref, 'action', action))
    FROM events WHERE ${rows ? AMONG : "?1 IS NULL"} AND action IN ('read', 'edit') AND NOT aside
      AND coalesce(outcome, 'ok') = 'ok' AND substr('/' || ref, -length(?2)) = ?2 COLLATE NOCASE
      AND ${eventsInScope(scope)}`;
  return archive.json(sql, rows ? JSON.stringify(rows) : null, `/${name}`);
}

export function listPromptsAndCommits(archive: Archive, session: number): StoredEvent[] {
  const condition = "id BETWEEN ? AND ? AND kind IN ('prompt', 'commit') AND NOT aside";
  return selectEvents(archive, condition, ...rowsOfSession(session));
}

/** What the session did after a prompt, up to the next that is not the answer to a question of the agent's. */
export function listTurnEvents(archive: Archive, session: number, prompt: StoredEvent): StoredEvent[] {
  const [first, last] = rowsOfSession(session);
  const next = `SELECT min(time) FROM events AS next WHERE id > ?3 AND id <= ?2 AND kind = 'prompt'
    AND NOT EXISTS (SELECT 1 FROM events WHERE id = next.id - 1 AND ${IS_QUESTION} AND outcome = 'ok')`;
  const condition = `id BETWEEN ?1 AND ?2 AND id > ?3 AND time BETWEEN ?4 AND coalesce((${next}), time) AND NOT aside`;
  return selectEvents(archive, condition, first, last, prompt.id, prompt.time);
}

/** The sessions that were active in the scope, the latest first, each with the end of its last slot there. */
export function listActiveSessions(archive: Archive, scope: Scope): [session: number, until: number][] {
  const sql = `SELECT json_group_array(json_array(session, until) ORDER BY until DESC, session DESC)
    FROM (SELECT session, max("to") AS until FROM slots NOT INDEXED WHERE ${slotsInScope(scope)} GROUP BY session)`;
  return archive.json(sql);
}

export type Call = [id: number, tool: string | null, outcome: ToolResult["outcome"] | null, subagent: number];

/** The sessions' tool calls in the order they were read, with their prompts between them as calls of no tool. */
export function listCalls(archive: Archive, sessions: number[], scope: Scope): Call[] {
  const sql = `SELECT json_group_array(json_array(events.id, tool, outcome, subagent))
    FROM ${eventsOfSessions(scope)} AND kind IN ('tool', 'prompt')`;
  return archive.json(sql, JSON.stringify(sessions));
}

export interface Run {
  id: number;
  time: number;
  place: number;
  tool: string;
  text: string;
  outcome: "ok" | "failed";
  /** Only of a command line whose exit code may be that of a later part. */
  output: string | null;
}

/** The commands of one line that ran to their end, the earliest first. */
export function listRuns(archive: Archive, sessions: number[], scope: Scope): Run[] {
  const sql = `SELECT json_group_array(json_object('id', events.id, 'time', time, 'place', place, 'tool', tool, 'text', text,
      'outcome', outcome, 'output', iif(text GLOB '*[|;]*', output, NULL)))
    FROM ${eventsOfSessions(scope)} AND action = 'run' AND outcome IN ('ok', 'failed') AND NOT instr(text, char(10))`;
  const runs: Run[] = archive.json(sql, JSON.stringify(sessions));
  return runs.sort((a, b) => a.time - b.time);
}

/**
 * The questions that the user answered and the plans that they accepted, by the condition of the index `choice_events`.
 * Of a plan, only its heading is read. An entry that the user has corrected speaks for its slot.
 */
export function listChoiceEvents(archive: Archive, scope: Scope): StoredEvent[] {
  const isChoice = `(outcome = 'ok' AND (action = 'plan' OR ${IS_QUESTION}))
    OR (kind = 'prompt' AND text GLOB 'Implement the following plan:*')`;
  const corrected = `SELECT 1 FROM notes WHERE ${sqlInSession("notes.id", sqlSessionOf("events.id"))}
    AND notes."from" <= time AND time < notes."to" AND ${sqlTyped(archive, "source")} = 'user'`;
  const isOwn = "NOT subagent AND NOT aside AND NOT headless";
  return selectHeadings(
    archive,
    `(${isChoice}) AND ${isOwn} AND ${eventsInScope(scope)} AND NOT EXISTS (${corrected})`,
  );
}

function eventsOfSessions(scope: Scope): string {
  return `json_each(?) CROSS JOIN events ON ${sqlInSession("events.id", "value")}
    WHERE NOT aside AND ${eventsInScope({ ...scope, session: undefined })}`;
}
