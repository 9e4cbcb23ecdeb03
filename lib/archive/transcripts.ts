import { hashNumber } from "../system/hash.ts";
import type { Archive } from "./archive.ts";
import { getMark } from "./marks.ts";

/** How far a transcript has been read. */
export interface Cursor {
  path: string;
  offset: number;
  /** Of the file when it was read to its end; empty if it was not. */
  stamp: string;
  checksum: number;
  state: string | null;
}

export function findCursor(archive: Archive, path: string): Omit<Cursor, "path"> | undefined {
  return archive.get("SELECT offset, stamp, seal AS checksum, state FROM transcripts WHERE file = ?", hashNumber(path));
}

/** One for each path, in their order. */
export function listStamps(archive: Archive, paths: string[]): (string | null)[] {
  const sql = "SELECT json_group_array((SELECT stamp FROM transcripts WHERE file = value)) FROM json_each(?)";
  return archive.json(sql, JSON.stringify(paths.map(hashNumber)));
}

export function saveCursor(archive: Archive, { path, offset, stamp, checksum, state }: Cursor): void {
  archive.run(
    "INSERT OR REPLACE INTO transcripts VALUES (?, ?, ?, ?, ?)",
    hashNumber(path),
    offset,
    stamp,
    checksum,
    state,
  );
}

/**
 * An adapter's memory may hold forgotten text. Without it, a transcript is read from its start when it next changes.
 * If some have copies that were stored for lack of an original, they are all read again, in case that has been forgotten.
 */
export function clearAdapterMemory(archive: Archive): void {
  if (getMark(archive, "orphanedCopies")) archive.run("DELETE FROM transcripts WHERE state NOT NULL");
  else archive.run("UPDATE transcripts SET (offset, state) = (0, NULL) WHERE state NOT NULL");
}

/** Has every transcript that was read so far read once more. */
export function queueRereads(archive: Archive): void {
  archive.run("INSERT OR IGNORE INTO rereads SELECT file FROM transcripts");
}

export function keepPendingRereads<File extends { path: string }>(archive: Archive, files: File[]): File[] {
  const pending = new Set(archive.json<number[]>("SELECT json_group_array(file) FROM rereads"));
  return pending.size === 0 ? [] : files.filter(({ path }) => pending.has(hashNumber(path)));
}

export function finishReread(archive: Archive, path: string): void {
  archive.run("DELETE FROM rereads WHERE file = ?", hashNumber(path));
}
