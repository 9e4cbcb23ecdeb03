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

/** The first event that shows the project's pull request with this number. */
export function findPullRequestEvent(archive: Archive, project: number, number: string): number | undefined {
  // A session may well look at another repository's pull request.
  const isOwn = `SELECT 1 FROM project_keys WHERE project = ?1
    AND lower(ref) GLOB '*/' || substr(key, instr(key, '/') + 1) || '/pull/*'`;
  const sql = `SELECT events.id FROM events CROSS JOIN places ON places.id = place
    WHERE kind = 'pull-request' AND ref GLOB '*/pull/' || ?2 AND project = ?1 AND EXISTS (${isOwn}) ORDER BY time LIMIT 1`;
  return archive.value(sql, project, number);
}

interface LikeNamedWork {
  event: number;
  branch: string;
  /** Null if only a transcript shows the commit. */
  files: string | null;
}

/** The sessions' commits of a period that have this subject, the latest first. */
export function listLikeNamedWork(archive: Archive, project: number, subject: string, period: Period): LikeNamedWork[] {
  const sql = `SELECT event, branch, files FROM (
      SELECT event, files, time FROM commits WHERE subject = ?2 AND time >= ?3 AND time < ?4 AND link != 'squash'
      UNION ALL SELECT id, NULL, time FROM events WHERE kind = 'commit' AND text = ?2 AND time >= ?3 AND time < ?4
    ) AS work CROSS JOIN events ON events.id = event CROSS JOIN places ON places.id = events.place
    WHERE project = ?1 ORDER BY work.time DESC`;
  return archive.all(sql, project, subject, period.from, period.to);
}
