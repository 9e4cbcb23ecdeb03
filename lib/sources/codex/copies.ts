import type { Original, TimedEvent } from "../../events/event.ts";
import { asCount, asFields, asText, asTime, type Fields } from "../../system/json.ts";
import { SECOND } from "../../system/time.ts";
import type { Memory } from "../source.ts";

/** A replay is written all at once, so a pause this long means that a model or a person has answered. */
const REPLAY_PAUSE = SECOND;
export const IMPORTED_TURN = "external-import-turn-";
const TIME_IN_UUID = /^([\da-f]{8})-([\da-f]{4})-7[\da-f]{3}-/;

/**
 * Tracks which records are copies. A fork or a subagent may begin with a replay of its parent, with new or original
 * times, and an imported session consists of another agent's turns.
 */
export function followCopies(type: unknown, payload: Fields, time: number, memory: Memory): void {
  const turn = type === "turn_context" || payload.type === "task_started" ? asText(payload.turn_id) : "";
  if (turn) memory.isImported = turn.startsWith(IMPORTED_TURN);
  if (payload.type === "task_started") memory.turnStarted = asCount(payload.started_at) * SECOND;
  if (memory.replayedAt === undefined) return;
  const created = asCount(memory.created);
  const latest = asCount(memory.replayedAt);
  // The replay begins with the parent's header, so a pause before that record does not end it.
  const isAfterPause = type !== "session_meta" && time - latest > REPLAY_PAUSE;
  const isOwn = isAfterPause || (timeOfUuid(turn) ?? -1) >= created;
  memory.replayedAt = isOwn ? undefined : Math.max(latest, time);
}

/** The original of the current record, if that record is a copy. */
export function findOriginal(memory: Memory): Original | undefined {
  const session = asText(memory.parent);
  if (memory.replayedAt !== undefined) return { session, started: timeOfUuid(session) };
  return memory.isImported ? { started: asCount(memory.turnStarted) || undefined } : undefined;
}

/** Newer versions point to the parent's history, or say where it ends. Older ones leave its end unmarked. */
export function expectReplay(header: Fields, time: number, memory: Memory): void {
  const spawn =
    asFields(asFields(header.source).subagent).thread_spawn ??
    (header.thread_source === "subagent" ? header : undefined);
  const isMarked = header.history_base || header.subagent_history_start_ordinal !== undefined;
  if (!(header.forked_from_id || spawn) || isMarked) return;
  memory.parent = header.forked_from_id || asFields(spawn).parent_thread_id;
  memory.created = timeOfUuid(asText(header.id)) ?? asTime(header.timestamp) ?? time;
  memory.replayedAt = time;
}

/**
 * A fork that is started with a prompt writes that prompt directly after the replay. So a prompt in a replay is held
 * back until the next event. If the model answers after the replay has ended, the prompt was the fork's own.
 */
export function settleLastPrompt(event: TimedEvent, memory: Memory): TimedEvent[] {
  const waiting = memory.lastPrompt as TimedEvent | undefined;
  const isReplayed = memory.replayedAt !== undefined;
  const waits = isReplayed && event.kind === "prompt";
  memory.lastPrompt = waits ? event : undefined;
  const isOwn = !isReplayed && event.kind !== "prompt";
  const settled = waiting ? [isOwn ? { ...waiting, copyOf: undefined } : waiting] : [];
  return waits ? settled : [...settled, event];
}

/** The ids of threads and turns begin with the time when they were made, which a replay does not change. */
function timeOfUuid(id: string): number | undefined {
  const [, high, low] = TIME_IN_UUID.exec(id) ?? [];
  return high ? Number.parseInt(`${high}${low}`, 16) : undefined;
}
