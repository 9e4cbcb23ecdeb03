import { once } from "node:events";
import { closeSync, existsSync, fsyncSync, readSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { startDetached } from "../system/detached.ts";
import { listFolder, makeFolder, PRIVATE_FILE } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { openSync, renameSync, rmSync, writeFileSync } from "../system/retrying-fs.ts";
import { formatDate, MINUTE, SECOND, toIso } from "../system/time.ts";
import { type Archive, verifyArchive, wrap } from "./archive.ts";
import { isDiskFull } from "./damage.ts";
import { getMark } from "./marks.ts";

const KEPT_BACKUPS = 3;
const BACKUP_NAME = /^archive-(\d{4}-\d\d-\d\d)T\d+Z-v\d+\.db\.gz$/;
const CHUNK_BYTES = 8 * 2 ** 20;
/** A larger archive takes more than a moment to back up, so a process of its own does that. */
const QUICK_BACKUP_BYTES = 10 * 2 ** 20;
const LOCK_PATIENCE = 10 * MINUTE;
/** Whatever is unfinished lies here, so that the next holder of the lock can clear what a kill has left. */
export const DRAFTS = join(paths.backups, "drafts");

/** The latest first. */
export function listBackups(): string[] {
  const names = listFolder(paths.backups).filter((name) => BACKUP_NAME.test(name));
  return names
    .sort()
    .reverse()
    .map((name) => join(paths.backups, name));
}

/** Damaged archives that were set aside, with their journals. */
export function listDamagedCopies(): string[] {
  return listFolder(paths.data)
    .filter((name) => name.startsWith(`${basename(paths.damageFlag)}-`))
    .map((name) => join(paths.data, name));
}

/** Makes a backup unless one was made today, in UTC. */
export function backUpDaily(): void {
  if (isBackupDue()) withBackupLock(() => isBackupDue() && writeBackup());
}

/** Like `backUpDaily`, but the event loop keeps running, so the worker logs new turns and keeps its lock meanwhile. */
export async function backUpDailyWithoutBlocking(): Promise<void> {
  if (isQuickToBackUp() || !isBackupDue()) return backUpDaily();
  const child = startDetached("backup");
  child.ref();
  await once(child, "exit");
}

export function backUp(): void {
  withBackupLock(writeBackup);
}

/**
 * For when text has been taken out of the archive: one fresh backup takes the place of all copies. `rewrite` has to read
 * the whole archive, so that damage is met while the old backups are still there. A damaged archive that was never
 * salvaged stays, since it may hold the only copy of sessions.
 */
export function replaceArchiveCopies(archive: Archive, rewrite: () => void): void {
  withBackupLock(() => {
    const salvaged = getMark(archive, "salvaged")?.split(" ") ?? [];
    const damaged = listDamagedCopies().filter((path) => salvaged.some((name) => basename(path).startsWith(name)));
    const old = [...listBackups(), ...damaged];
    const removeOld = (): void => {
      for (const path of old) rmSync(path, { force: true });
    };
    try {
      rewrite();
    } catch (error) {
      if (!isDiskFull(error) || old.length === 0) throw error;
      // The old backups make room.
      verifyArchive(archive);
      removeOld();
      writeBackup();
      return rewrite();
    }
    if (old.length === 0) return;
    removeOld();
    if (isQuickToBackUp()) writeBackup();
    else startDetached("backup");
  });
}

/**
 * One process at a time makes, replaces or restores backups, so that one which was begun before a `forget` cannot
 * outlive it. The lock is a transaction on an empty database, which the system frees when its holder dies. Returns the
 * function that releases it.
 */
export function takeBackupLock(): () => void {
  makeFolder(paths.backups);
  const lock = new DatabaseSync(createPrivately(join(paths.backups, "lock")), { timeout: LOCK_PATIENCE });
  const clearDrafts = (): void => rmSync(DRAFTS, { recursive: true, force: true });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    clearDrafts();
    makeFolder(DRAFTS);
  } catch (error) {
    lock.close();
    throw error;
  }
  return () => {
    try {
      clearDrafts();
    } finally {
      lock.close();
    }
  };
}

/** On a connection of its own, since SQLite cannot do this inside a transaction. Returns the archive's version. */
export function copyArchive(to: string): number {
  return using(paths.archive, (original) => {
    verifyArchive(original);
    original.run("VACUUM file INTO ?", createPrivately(to));
    return Number(original.value("PRAGMA file.user_version"));
  });
}

/** SQLite gives its journal files the mode of the database. */
export function createPrivately(path: string): string {
  if (!existsSync(path)) closeSync(openSync(path, "a", PRIVATE_FILE));
  return path;
}

function isBackupDue(): boolean {
  return !listBackups().some((path) => BACKUP_NAME.exec(basename(path))?.[1] === formatDate(Date.now(), 0));
}

function isQuickToBackUp(): boolean {
  return statSync(paths.archive).size <= QUICK_BACKUP_BYTES;
}

function withBackupLock(work: () => void): void {
  const release = takeBackupLock();
  try {
    work();
  } finally {
    release();
  }
}

function writeBackup(): string {
  const [snapshot, packed] = [join(DRAFTS, "snapshot.db"), join(DRAFTS, "snapshot.db.gz")];
  rmSync(snapshot, { force: true });
  const version = copyArchive(snapshot);
  // The full check also compares each index with its table.
  using(snapshot, (copy) => verifyArchive(copy, "integrity_check"));
  compress(snapshot, packed);
  const time = toIso(Date.now()).replace(/[:.]/g, "");
  const path = join(paths.backups, `archive-${time}-v${version}.db.gz`);
  renameSync(packed, path);
  // The new one stays even if the clock has been set back.
  const others = listBackups().filter((other) => other !== path);
  for (const old of others.slice(KEPT_BACKUPS - 1)) rmSync(old);
  return path;
}

/** A gzip file may have any number of members, so a large archive is never held in memory. */
function compress(from: string, to: string): void {
  const { gzipSync } = process.getBuiltinModule("node:zlib");
  const [source, target] = [openSync(from, "r"), openSync(to, "w", PRIVATE_FILE)];
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let length = readSync(source, chunk); length > 0; length = readSync(source, chunk))
      writeFileSync(target, gzipSync(chunk.subarray(0, length), { level: 1 }));
    fsyncSync(target);
  } finally {
    closeSync(source);
    closeSync(target);
  }
}

/** The database is attached as `file`, because detaching lets go of it at once, which closing does not. */
function using<Result>(path: string, work: (archive: Archive) => Result): Result {
  const connection = wrap(new DatabaseSync(":memory:", { timeout: 30 * SECOND }));
  try {
    connection.run("ATTACH ? AS file", path);
    try {
      return work(connection);
    } finally {
      connection.run("DETACH file");
    }
  } finally {
    connection.close();
  }
}
