import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { Archive } from "../../lib/archive/archive.ts";
import { type Bookmark, findBookmark, findStamp } from "../../lib/archive/transcripts.ts";
import type { Event } from "../../lib/sources/event.ts";
import { readLines } from "../../lib/sources/lines.ts";
import type { SourcedTranscript } from "../../lib/sources/sources.ts";
import { groupBy } from "../../lib/system/collections.ts";
import { stampOf, unlessMissing } from "../../lib/system/files.ts";
import { hashNumber } from "../../lib/system/hash.ts";
import type { Reporter } from "../context.ts";

const SEAL_BYTES = 512;

export interface UnreadFile {
  transcript: SourcedTranscript;
  offset: number;
  size: number;
  stamp: string;
  created: number;
  modified: number;
}

/** The events of a stretch of one transcript, and the bookmark at its end. */
export interface Portion {
  transcript: SourcedTranscript;
  events: Event[];
  bytes: number;
  bookmark: Bookmark;
}

/** The files that changed, oldest session first: what a fork copied then stays with the session it came from. */
export function listUnread(archive: Archive, transcripts: SourcedTranscript[], reporter: Reporter): UnreadFile[] {
  const unread: UnreadFile[] = [];
  for (const transcript of transcripts) {
    try {
      const file = unlessMissing(() => inspectFile(archive, transcript));
      if (file) unread.push(file);
    } catch (error) {
      reporter.problem(transcript.path, error);
    }
  }
  unread.sort((a, b) => a.created - b.created || (a.transcript.path < b.transcript.path ? -1 : 1));
  return [...groupBy(unread, (file) => file.transcript.session).values()].flat();
}

export function* readPortions(files: UnreadFile[], maxBytes: number, reporter: Reporter): Generator<Portion> {
  for (const file of files) {
    try {
      yield* readFile(file, maxBytes);
    } catch (error) {
      reporter.problem(file.transcript.path, error);
    }
  }
}

function inspectFile(archive: Archive, transcript: SourcedTranscript): UnreadFile | undefined {
  const { path } = transcript;
  const stamp = stampOf(path);
  if (!stamp || stamp === findStamp(archive, path)) return undefined;
  const { size, birthtimeMs, mtimeMs } = statSync(path);
  const bookmark = findBookmark(archive, path);
  // A rewritten file is read again from its start. The archive drops what it already has.
  const hasOnlyGrown = bookmark && bookmark.seal === sealOf(path, bookmark.offset);
  const created = Math.min(birthtimeMs || mtimeMs, mtimeMs);
  return { transcript, offset: hasOnlyGrown ? bookmark.offset : 0, size, stamp, created, modified: mtimeMs };
}

function* readFile({ transcript, offset, stamp }: UnreadFile, maxBytes: number): Generator<Portion> {
  const { path, source } = transcript;
  let events: Event[] = [];
  let start = offset;
  let position = offset;
  const portion = (stamp: string): Portion => {
    const bookmark = { path, offset: position, stamp, seal: sealOf(path, position), state: null };
    return { transcript, events, bytes: position - start, bookmark };
  };
  for (const { line, end } of readLines(path, offset)) {
    events.push(...source.parseLine(line, transcript));
    position = end;
    if (position - start < maxBytes) continue;
    yield portion("");
    [events, start] = [[], position];
  }
  yield portion(stamp);
}

function sealOf(path: string, offset: number): number {
  const length = Math.min(offset, SEAL_BYTES);
  const ends = Buffer.alloc(2 * length);
  const file = openSync(path, "r");
  try {
    readSync(file, ends, 0, length, 0);
    readSync(file, ends, length, length, offset - length);
  } finally {
    closeSync(file);
  }
  return hashNumber(ends.toString("latin1"));
}
