import { closeSync, existsSync, openSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { makeFolder, PRIVATE_FILE } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { SECOND } from "../system/time.ts";
import { type Archive, checkVersion, migrate, wrap } from "./archive.ts";
import { backupPath } from "./backups.ts";
import { watchingForDamage } from "./damage.ts";
import { rebuildIndex } from "./erase.ts";
import { MIGRATIONS } from "./schema.ts";

const WRITER_PATIENCE = 30 * SECOND;
const WRITER_SETTINGS =
  "PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -10000";

export function openForWriting(path: string = paths.archive): Archive {
  makeFolder(dirname(path));
  createPrivately(path);
  const database = new DatabaseSync(path, { timeout: WRITER_PATIENCE });
  const version = checkVersion(database);
  watchingForDamage(() => database.exec(WRITER_SETTINGS));
  const archive = wrap(database);
  if (version < MIGRATIONS.length) archive.write(() => upgrade(archive, database, path));
  return archive;
}

/** A copy at `path` that may be written to freely. */
export function openCopy(path: string): Archive {
  if (existsSync(paths.archive)) copyArchive(paths.archive, path);
  return openForWriting(path);
}

/** This holds the write lock, so that of two writers only one makes the backup, and a kill leaves the old version whole. */
function upgrade(archive: Archive, database: DatabaseSyncInstance, path: string): void {
  const version = checkVersion(database);
  if (version === MIGRATIONS.length) return;
  if (version > 0) copyArchive(path, backupPath(path, version));
  migrate(database);
  // To take text out of the index, this version must make the same terms of it as the one that put it in.
  if (version > 0) rebuildIndex(archive);
}

// On a connection of its own, since SQLite cannot do this inside a transaction.
function copyArchive(from: string, to: string): void {
  for (const suffix of ["", "-journal"]) rmSync(to + suffix, { force: true });
  createPrivately(to);
  const original = wrap(new DatabaseSync(from, { timeout: WRITER_PATIENCE }));
  try {
    original.run("VACUUM INTO ?", to);
  } finally {
    original.close();
  }
}

// SQLite gives its journal files the mode of the database.
function createPrivately(path: string): void {
  if (!existsSync(path)) closeSync(openSync(path, "a", PRIVATE_FILE));
}
