import { statSync } from "node:fs";
import type { Archive } from "../../lib/archive/archive.ts";
import { findCursor, listStamps } from "../../lib/archive/transcripts.ts";
import { type SourcedTranscript, sourceOf } from "../../lib/sources/sources.ts";
import { groupBy, sum } from "../../lib/system/collections.ts";
import { readEnds, stampOf, unlessMissing } from "../../lib/system/files.ts";
import { hashNumber } from "../../lib/system/hash.ts";
import type { Reporter } from "../context.ts";

const CHECKSUM_BYTES = 512;

export interface UnreadFile {
  transcript: SourcedTranscript;
  offset: number;
  size: number;
  stamp: string;
  /** The adapter's memory at the offset. */
  state: string | null;
  isFork: boolean;
  created: number;
  modified: number;
}

/** The files that changed, oldest session first: what a fork copied then stays with the session it came from. */
export function listUnread(
  archive: Archive,
  transcripts: SourcedTranscript[],
  onProblem: Reporter["problem"],
): UnreadFile[] {
  const known = listStamps(
    archive,
    transcripts.map(({ path }) => path),
  );
  const unread = inspectEach(transcripts, onProblem, (transcript, index) =>
    inspectFile(transcript, () => findCursor(archive, transcript.path), known[index]),
  );
  unread.sort(
    (a, b) =>
      Number(a.isFork) - Number(b.isFork) || a.created - b.created || (a.transcript.path < b.transcript.path ? -1 : 1),
  );
  return [...groupBy(unread, (file) => file.transcript.session).values()].flat();
}

/** The files that still exist, to be read from their start. */
export function listWhole(transcripts: SourcedTranscript[], onProblem: Reporter["problem"]): UnreadFile[] {
  return inspectEach(transcripts, onProblem, (transcript) => inspectFile(transcript, () => undefined));
}

export function countUnreadBytes(files: UnreadFile[]): number {
  return sum(files, (file) => file.size - file.offset);
}

function inspectEach(
  transcripts: SourcedTranscript[],
  onProblem: Reporter["problem"],
  inspect: (transcript: SourcedTranscript, index: number) => UnreadFile | undefined,
): UnreadFile[] {
  return transcripts.flatMap((transcript, index) => {
    try {
      return unlessMissing(() => inspect(transcript, index)) ?? [];
    } catch (error) {
      onProblem(transcript.path, error);
      return [];
    }
  });
}

function inspectFile(
  transcript: SourcedTranscript,
  getCursor: () => ReturnType<typeof findCursor>,
  knownStamp?: string | null,
): UnreadFile | undefined {
  const { path, rows, problem } = transcript;
  if (problem) throw new Error(problem);
  const ownStamp = rows?.stamp ?? stampOf(path);
  // A stamp also names the adapter's revision, so a newer adapter finds the transcript changed and starts from the top.
  const { revision } = sourceOf(transcript);
  const suffix = revision ? ` revision ${revision}` : "";
  const stamp = ownStamp + suffix;
  if (!ownStamp || stamp === knownStamp) return undefined;
  const cursor = (knownStamp ?? "").endsWith(suffix) ? getCursor() : undefined;
  if (rows) {
    const { created, modified } = rows;
    const state = cursor?.state ?? null;
    return { transcript, offset: 0, state, size: 0, stamp, isFork: false, created, modified };
  }
  const { size, birthtimeMs, mtimeMs } = statSync(path);
  // A rewritten file is read again from its start. The archive drops what it already has.
  const hasOnlyGrown = cursor && cursor.checksum === checksumOf(path, cursor.offset);
  // Copying a history scrambles its files' times, so a file that says it is a fork goes after all that do not.
  const isFork = sourceOf(transcript).isFork?.(path) ?? false;
  const created = Math.min(birthtimeMs || mtimeMs, mtimeMs);
  const { offset = 0, state = null } = hasOnlyGrown ? cursor : {};
  return { transcript, offset, state, size, stamp, isFork, created, modified: mtimeMs };
}

/** Tells a file that has grown from one that was rewritten. */
export function checksumOf(path: string, offset: number): number {
  return hashNumber(readEnds(path, CHECKSUM_BYTES, offset).toString("latin1"));
}
