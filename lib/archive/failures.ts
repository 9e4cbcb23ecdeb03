import { hashNumber } from "../system/hash.ts";
import type { Archive } from "./archive.ts";
import { type StoredEvent, selectEvents } from "./events.ts";
import { rowsOfSession, sessionOfRow } from "./ids.ts";
import { eventsInScope, type Scope } from "./scope.ts";

export function saveSignature(archive: Archive, id: number, signature: string): void {
  archive.run("UPDATE events SET signature = ? WHERE id = ?", hashNumber(signature), id);
}

/** The latest failed calls with this signature, the latest first. */
export function listFailures(archive: Archive, signature: string, scope: Scope, limit: number): StoredEvent[] {
  const latest = `SELECT id FROM events WHERE signature = ? AND ${eventsInScope(scope)} ORDER BY time DESC LIMIT ?`;
  return selectEvents(archive, `id IN (${latest})`, hashNumber(signature), limit).reverse();
}

/** The prompts and tool calls among the next `span` events of a session. */
export function listSequel(archive: Archive, id: number, span: number): StoredEvent[] {
  const last = Math.min(id + span, rowsOfSession(sessionOfRow(id))[1]);
  return selectEvents(archive, "id > ? AND id <= ? AND kind IN ('prompt', 'tool') AND NOT aside", id, last);
}
