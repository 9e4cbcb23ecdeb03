import type { Rewind } from "../../events/event.ts";
import { asFields } from "../../system/json.ts";
import { MINUTE } from "../../system/time.ts";
import { createdAt, type StoredSession, updatedAt } from "./stored.ts";

// `/undo` records in the session which message it is reverted from, and `/redo` removes that record. The next prompt
// makes the undo final by deleting the messages.

/** Marking a turn as withdrawn is permanent, so we first wait this long for a `/redo`. */
const REDO_TIME = 5 * MINUTE;

export function isPastRedo(sessionUpdated: number): boolean {
  return Date.now() - sessionUpdated > REDO_TIME;
}

/** Reads an undo that no prompt has followed yet. An undo that begins within a reply does not withdraw the turn. */
export function readStandingUndo({ info, messages }: StoredSession): Rewind[] {
  const { messageID, partID } = asFields(info.revert);
  const first = messageID && !partID ? messages.find((message) => message.info.id === messageID) : undefined;
  const to = updatedAt(info);
  return first && isPastRedo(to) ? [{ kind: "rewind", from: createdAt(first), to }] : [];
}

/**
 * The turns that began at these times and have since been deleted. Each is taken to end at the next remaining message.
 */
export function readDeletedTurns({ info, messages }: StoredSession, prompted: number[]): Rewind[] {
  const times = messages.map(createdAt);
  return prompted
    .filter((from) => !times.includes(from))
    .map((from) => ({ kind: "rewind", from, to: times.find((time) => time > from) ?? updatedAt(info) }));
}
