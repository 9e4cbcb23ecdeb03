import type { ToolAction, ToolResult } from "../events/event.ts";
import type { Period } from "../system/time.ts";
import type { Archive, SqlValue } from "./archive.ts";
import { rowsOfSession } from "./ids.ts";
import type { Passage } from "./passages.ts";
import { eventsInScope, type Scope } from "./scope.ts";

export type EventKind = "prompt" | "reply" | "tool" | "commit" | "pull-request" | "compaction" | "interrupt" | "outage";

/** The reasons for which an event is kept but does not count as work. They are flags, and are stored. */
export const ASIDE = {
  /** It asks about earlier work, or answers such a question. */
  recall: 1,
  /** The user rewound the conversation to before it. */
  withdrawn: 2,
  /** Its session is another tool's errand: see lib/turns/background-run.ts. */
  background: 4,
};

/** An event as the archive keeps it: redacted, bounded, and a tool call together with its result. */
export interface StoredEvent {
  id: number;
  time: number;
  place: number;
  kind: EventKind;
  subagent: number;
  headless: number;
  /** Flags of `ASIDE`; 0 for work. */
  aside: number;
  text: string;
  tool: string | null;
  action: ToolAction | null;
  ref: string | null;
  outcome: ToolResult["outcome"] | null;
  output: string | null;
}

const COLUMNS = "id, time, place, kind, subagent, headless, aside, text, tool, action, ref, outcome, output";
const SKIMMED = `id, time, place, kind, subagent, headless, aside,
  CASE WHEN action = 'run' THEN substr(text, 1, 160) WHEN kind IN ('tool', 'reply') THEN '' ELSE substr(text, 1, 2000) END,
  NULL, action, iif(kind != 'tool' OR action = 'edit', ref, NULL), outcome, NULL`;
const STEPS = withOnlyText("iif(action = 'run' OR tool = 'AskUserQuestion', text, '')");
const HEADINGS = withOnlyText(
  "iif(action = 'other', text, substr(text, iif(text GLOB '# *', 1, instr(text, char(10) || '# ')), 400))",
);
const OUTLINED = COLUMNS.replace("text", "iif(action = 'edit', '', text)").replace(
  "output",
  "iif(outcome = 'ok' AND octet_length(output) > 1000, substr(output, 1, 160) || ' […] ' || substr(output, -320), output)",
);
const IN_SLOT = "id BETWEEN ? AND ? AND time >= ? AND time < ?";

/** A failure and a withdrawal can come after a slot was logged. Each counts as one more event, so that its entry is redone. */
export const LATE_CHANGES = `(outcome IS 'failed') + (aside & ${ASIDE.withdrawn} > 0)`;

export const IS_UNATTENDED = `(events.headless OR aside & ${ASIDE.background} > 0)`;

export function isWithdrawn({ aside }: StoredEvent): boolean {
  return (aside & ASIDE.withdrawn) !== 0;
}

/** Whether it only repeats work that was done elsewhere. */
export function isRetelling({ aside }: StoredEvent): boolean {
  return (aside & (ASIDE.recall | ASIDE.background)) !== 0;
}

/** Whether an entry may tell of it. */
export function isLogged({ aside }: StoredEvent): boolean {
  return (aside & (ASIDE.withdrawn | ASIDE.background)) === 0;
}

/** False if the archive already has an event with this key. */
export function insertEvent(archive: Archive, key: number, event: StoredEvent): boolean {
  const { id, time, place, kind, subagent, headless, aside, text, tool, action, ref, outcome, output } = event;
  const sql = `INSERT OR IGNORE INTO events (key, ${COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
  const values = [id, time, place, kind, subagent, headless, aside, text, tool, action, ref, outcome, output];
  return archive.run(sql, key, ...values) > 0;
}

export function updateEvent(archive: Archive, { id, text, outcome, output, aside }: StoredEvent): void {
  const sql = "UPDATE events SET (text, outcome, output, aside) = (?, ?, ?, ?) WHERE id = ?";
  archive.run(sql, text, outcome, output, aside, id);
}

export function findEventByKey(archive: Archive, key: number): StoredEvent | undefined {
  return archive.get(`SELECT ${COLUMNS} FROM events WHERE key = ?`, key);
}

export function getEvents(archive: Archive, ids: number[]): StoredEvent[] {
  return selectEvents(archive, "id IN (SELECT value FROM json_each(?))", JSON.stringify(ids));
}

/** The ids of those that pass the test. The events are read one by one, so thousands of long ones take little memory. */
export function filterEvents(archive: Archive, ids: number[], test: (event: StoredEvent) => boolean): number[] {
  const sql = `SELECT ${COLUMNS} FROM events WHERE id IN (SELECT value FROM json_each(?))`;
  return archive.map(sql, [JSON.stringify(ids)], (event: StoredEvent) => (test(event) ? [event.id] : [])).flat();
}

/** By their ids. */
export function getEventTimes(archive: Archive, ids: number[]): Map<number, number> {
  const sql = "SELECT json_group_array(json_array(id, time)) FROM events WHERE id IN (SELECT value FROM json_each(?))";
  return new Map(archive.json(sql, JSON.stringify(ids)));
}

export function getEventsInScope(archive: Archive, ids: number[], scope: Scope): StoredEvent[] {
  return selectEvents(
    archive,
    `id IN (SELECT value FROM json_each(?)) AND ${eventsInScope(scope)}`,
    JSON.stringify(ids),
  );
}

export function listSessionEvents(archive: Archive, session: number): StoredEvent[] {
  return selectEvents(archive, "id BETWEEN ? AND ?", ...rowsOfSession(session));
}

export function listEventsBetween(archive: Archive, session: number, periods: Period[]): StoredEvent[] {
  const isWithin = "EXISTS (SELECT 1 FROM json_each(?) WHERE time >= value ->> 'from' AND time < value ->> 'to')";
  return selectEvents(
    archive,
    `id BETWEEN ? AND ? AND ${isWithin}`,
    ...rowsOfSession(session),
    JSON.stringify(periods),
  );
}

export function findFirstPrompt(archive: Archive, session: number): StoredEvent | undefined {
  const sql = `SELECT ${COLUMNS} FROM events WHERE id BETWEEN ? AND ? AND kind = 'prompt' ORDER BY id LIMIT 1`;
  return archive.get(sql, ...rowsOfSession(session));
}

export function hasToolCall(archive: Archive, session: number, exceptTool: string): boolean {
  const sql = "SELECT 1 FROM events WHERE id BETWEEN ? AND ? AND kind = 'tool' AND tool IS NOT ?";
  return archive.value(sql, ...rowsOfSession(session), exceptTool) !== undefined;
}

/** Without outputs, and with no text but that of commands and of the agent's questions. */
export function listSlotSteps(archive: Archive, { firstEvent, lastEvent, from, to }: SlotRows): StoredEvent[] {
  return queryEvents(archive, STEPS, IN_SLOT, [firstEvent, lastEvent, from, to]);
}

/** Without written code, and with only the ends of what a call that succeeded printed: enough to tell how the work went. */
export function outlineSessionEvents(archive: Archive, session: number): StoredEvent[] {
  return queryEvents(archive, OUTLINED, "id BETWEEN ? AND ?", rowsOfSession(session));
}

type SlotRows = Period & { firstEvent: number; lastEvent: number };

export function listSlotEvents(archive: Archive, { firstEvent, lastEvent, from, to }: SlotRows): StoredEvent[] {
  return selectEvents(archive, IN_SLOT, firstEvent, lastEvent, from, to);
}

/** Only what a plain entry lists: the start of prompts, commands and commits, and the paths of edits. Replies have no text. */
export function skimSlotEvents(archive: Archive, { firstEvent, lastEvent, from, to }: SlotRows): StoredEvent[] {
  return queryEvents(archive, SKIMMED, IN_SLOT, [firstEvent, lastEvent, from, to]);
}

export function getOpening(archive: Archive, id: number): string {
  return archive.value("SELECT substr(text, 1, 2000) FROM events WHERE id = ?", id) ?? "";
}

/** The last of a slot's events that count as work. It is nearly always at `lastTime`, which spares sorting them. */
export function findLastWork(
  archive: Archive,
  { firstEvent, lastEvent, from, to, lastTime }: SlotRows & { lastTime?: number },
): Pick<StoredEvent, "id" | "time" | "place"> | undefined {
  const work = "SELECT id FROM events WHERE id BETWEEN ?1 AND ?2 AND time >= ?3 AND time < ?4 AND NOT aside";
  const sql = `SELECT id, time, place FROM events WHERE id = coalesce(
    (${work} AND ?5 NOT NULL AND time = ?5 ORDER BY id DESC LIMIT 1), (${work} ORDER BY time DESC, id DESC LIMIT 1))`;
  return archive.get(sql, firstEvent, lastEvent, from, to, lastTime ?? null);
}

/** Those of these events whose text holds one of the words. */
export function getEventsWith(archive: Archive, ids: number[], words: string[]): StoredEvent[] {
  const holdsWord = "EXISTS (SELECT 1 FROM json_each(?2) WHERE instr(text, value))";
  const condition = `id IN (SELECT value FROM json_each(?1)) AND ${holdsWord}`;
  return selectEvents(archive, condition, JSON.stringify(ids), JSON.stringify(words));
}

/** Whether the conversation itself made a commit before this row. */
export function hasCommitBefore(archive: Archive, session: number, before: number): boolean {
  const sql = "SELECT 1 FROM events WHERE id >= ? AND id < ? AND kind = 'commit' AND NOT subagent AND NOT aside";
  return archive.value(sql, rowsOfSession(session)[0], before) !== undefined;
}

/** The latest event of this kind in the conversation itself, before the row `before` if that is given. */
export function findLatestEvent(
  archive: Archive,
  session: number,
  kind: EventKind,
  before?: number,
): StoredEvent | undefined {
  const [first, last] = rowsOfSession(session);
  const sql = `SELECT ${COLUMNS} FROM events
    WHERE id >= ? AND id < ? AND kind = ? AND NOT subagent AND NOT aside ORDER BY id DESC LIMIT 1`;
  return archive.get(sql, first, before ?? last, kind);
}

export type EventMoment = [id: number, time: number, place: number, headless: number, lateChanges: number];

/** Just enough of a range of events to sort them into slots. */
export function listEventMoments(archive: Archive, first: number, last: number): EventMoment[] {
  const sql = `SELECT json_group_array(json_array(id, time, place, ${IS_UNATTENDED}, ${LATE_CHANGES})) FROM events WHERE id BETWEEN ? AND ?`;
  return archive.json(sql, first, last);
}

export function passagesOfEvent(event: StoredEvent): Passage[] {
  const { id: row, kind, output } = event;
  if (kind === "compaction" || kind === "interrupt" || kind === "outage") return [];
  const passages: Passage[] = [{ row, field: fieldOf(event), text: textOf(event) }];
  if (output) passages.push({ row, field: event.action === "delegate" ? "subagent" : "output", text: output });
  return passages;
}

/** What an event says, with the path, hash or URL that it is about. */
export function textOf({ ref, text }: StoredEvent): string {
  return ref && text ? `${ref} ${text}` : (ref ?? text);
}

function fieldOf(event: StoredEvent): Passage["field"] {
  const { subagent, kind, action } = event;
  if (isRetelling(event)) return "recall";
  if (kind === "prompt") return "prompt";
  if (kind === "tool" && action !== "plan") return "tool";
  return subagent ? "subagent" : "reply";
}

/** In time order. */
export function selectEvents(archive: Archive, condition: string, ...values: SqlValue[]): StoredEvent[] {
  return queryEvents(archive, COLUMNS, condition, values);
}

/** Without outputs. A text is only a few lines from its first `#` heading on, unless the call's action is "other". */
export function selectHeadings(archive: Archive, condition: string): StoredEvent[] {
  return queryEvents(archive, HEADINGS, condition, []);
}

/** The columns, with this in place of the text, and no output. */
function withOnlyText(text: string): string {
  return COLUMNS.replace("text", text).replace("output", "NULL");
}

export function speakerOf(event: StoredEvent): string {
  return isWithdrawn(event) ? `${nameSpeaker(event)}, withdrawn` : nameSpeaker(event);
}

function nameSpeaker({ kind, tool, subagent }: StoredEvent): string {
  if (kind === "prompt") return "user";
  if (kind === "reply") return subagent ? "subagent" : "agent";
  return tool ?? kind;
}

function queryEvents(archive: Archive, fields: string, condition: string, values: SqlValue[]): StoredEvent[] {
  const sql = `SELECT json_group_array(json_array(${fields})) FROM events WHERE ${condition}`;
  const rows: unknown[][] = archive.json(sql, ...values);
  return rows.map(toEvent).sort((a, b) => a.time - b.time || a.id - b.id);
}

function toEvent(row: unknown[]): StoredEvent {
  const [id, time, place, kind, subagent, headless, aside, text, tool, action, ref, outcome, output] = row;
  const event = { id, time, place, kind, subagent, headless, aside, text, tool, action, ref, outcome, output };
  return event as StoredEvent;
}

export function findLastEvent(archive: Archive, session: number): StoredEvent | undefined {
  return archive.get(
    `SELECT ${COLUMNS} FROM events WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1`,
    ...rowsOfSession(session),
  );
}

export function keepEventsInScope(archive: Archive, ids: number[], scope: Scope): number[] {
  const sql = `SELECT json_group_array(events.id) FROM json_each(?) CROSS JOIN events ON events.id = value
    WHERE ${eventsInScope(scope)}`;
  return archive.json(sql, JSON.stringify(ids));
}

/** The latest of these events that are in scope, the latest first. */
export function listMatchingEvents(archive: Archive, ids: number[], scope: Scope, limit: number): StoredEvent[] {
  const latest = `SELECT id FROM events WHERE id IN (SELECT value FROM json_each(?)) AND ${eventsInScope(scope)}
    ORDER BY time DESC LIMIT ?`;
  return selectEvents(archive, `id IN (${latest})`, JSON.stringify(ids), limit).reverse();
}

/** Reads every event, so it is only for text that the index has no terms for. */
export function findEventsHolding(archive: Archive, text: string, limit: number): number[] {
  const sql =
    "SELECT id FROM events WHERE text LIKE ?1 ESCAPE '\\' OR output LIKE ?1 ESCAPE '\\' ORDER BY id DESC LIMIT ?2";
  return archive.all<{ id: number }>(sql, `%${text.replace(/[\\%_]/g, "\\$&")}%`, limit).map(({ id }) => id);
}
