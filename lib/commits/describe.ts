import type { Archive } from "../archive/archive.ts";
import type { KnownCommit, Link } from "../archive/commits.ts";
import { getEvents } from "../archive/events.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { abbreviateSession, getSession } from "../archive/sessions.ts";
import { type Citation, citeEvent } from "../sessions/citation.ts";
import { hashNumber } from "../system/hash.ts";
import { toIso } from "../system/time.ts";

const SHORT_HASH = 7;

/** A commit, citing the place in a session that it is linked to. */
export interface CommitReport extends Citation {
  hash: string;
  subject: string;
  files: string[];
  link: Link | null;
}

export function describeCommit(archive: Archive, commit: KnownCommit): CommitReport {
  const { hash, subject, project, link } = commit;
  const [event] = getEvents(archive, commit.event === null ? [] : [commit.event]);
  const citation = event ? citeEvent(archive, event) : { session: null, branch: null, message: null, pointer: "" };
  const files = commit.files.split("\n").filter(Boolean);
  return { hash, subject, ...citation, project, time: toIso(commit.time), files, link };
}

/** `3f2a9c1e`, or `3f2a9c1e (inferred)`; nothing for a commit with no session. */
export function nameSession(archive: Archive, { event, link }: KnownCommit): string {
  if (event === null) return "";
  const id = abbreviateSession(archive, getSession(archive, sessionOfRow(event)).uid);
  return link === "inferred" ? `${id} (inferred)` : id;
}

export function shortenHash(hash: string): string {
  return hash.slice(0, SHORT_HASH);
}

/** A key for a commit that, unlike its hash, stays the same after an amend or a rebase. */
export function commitKey({ time, subject }: { time: number; subject: string }): number {
  return hashNumber(`commit ${time} ${subject}`);
}
