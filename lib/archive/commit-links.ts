import type { Period } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { COMMIT_EVENTS, HAS_KNOWN_HASH, type StoredCommit } from "./commits.ts";
import { type StoredEvent, selectEvents } from "./events.ts";
import { slotsInScope } from "./scope.ts";

/** Those whose link has to be looked for again. */
export function listStaleCommits(archive: Archive, limit: number): StoredCommit[] {
  return archive.all("SELECT * FROM commits WHERE stale LIMIT ?", limit);
}

export function saveLink(archive: Archive, { id, event, link, inEntry }: StoredCommit): void {
  archive.run("UPDATE commits SET (event, link, inEntry, stale) = (?, ?, ?, 0) WHERE id = ?", event, link, inEntry, id);
}

/** The first event in which git printed one of the commit's hashes. */
export function findEventNaming(archive: Archive, commit: number): number | undefined {
  const sql = `SELECT events.id FROM commit_hashes CROSS JOIN ${COMMIT_EVENTS}
    WHERE "commit" = ? AND kind = 'commit' AND ref BETWEEN substr(hash, 1, 7) AND hash AND hash GLOB ref || '*'
    ORDER BY time LIMIT 1`;
  return archive.value(sql, commit);
}

/** The edits of a period, the commands that may have committed, and the commits whose hash git has not shown us. */
export function listCommitClues(archive: Archive, period: Period): StoredEvent[] {
  const clues = `SELECT events.id FROM slots CROSS JOIN events ON events.id BETWEEN firstEvent AND lastEvent
    WHERE ${slotsInScope(period)} AND time >= ${period.from} AND time < ${period.to} AND (
      (action = 'edit' AND coalesce(outcome, 'ok') = 'ok') OR (action = 'run' AND text GLOB '*git*commit*')
      OR (kind = 'commit' AND NOT ${HAS_KNOWN_HASH}))`;
  return selectEvents(archive, `id IN (${clues})`);
}
