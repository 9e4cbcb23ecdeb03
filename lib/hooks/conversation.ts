import type { Archive } from "../archive/archive.ts";
import { findLatestEvent } from "../archive/events.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { findSession } from "../archive/sessions.ts";

/** Returns a test for the rows that a session's conversation still holds; undefined if it holds none. */
export function findHeldRows(archive: Archive, uid: string): ((row: number, isNote: boolean) => boolean) | undefined {
  const session = findSession(archive, uid);
  if (!session || (session.events === 0 && session.forkedFrom === null)) return undefined;
  const compaction = findLatestEvent(archive, session.id, "compaction");
  if (compaction) return (row, isNote) => !isNote && sessionOfRow(row) === session.id && row > compaction.id;
  // A fork begins with its origin's conversation, back to where that was compacted.
  const origin = session.forkedFrom;
  const lost = origin === null ? undefined : findLatestEvent(archive, origin, "compaction");
  return (row, isNote) =>
    sessionOfRow(row) === session.id || (sessionOfRow(row) === origin && (!lost || (!isNote && row > lost.id)));
}

/** Nobody is at the keyboard, so nobody has asked for other projects' text. */
export function isHeadless(): boolean {
  return process.env.CLAUDE_CODE_SESSION_ATTENDED === "0" || process.env.CLAUDE_CODE_ENTRYPOINT === "sdk-cli";
}
