import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { hideFromGit, makeFolder } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { SECOND } from "../system/time.ts";
import { type Archive, checkVersion, migrate, wrap } from "./archive.ts";
import { backUp, copyArchive, createPrivately } from "./backups.ts";
import { reportDamage, watchingForDamage } from "./damage.ts";
import { rebuildIndex } from "./erase.ts";
import { MIGRATIONS } from "./schema.ts";

const WRITER_PATIENCE = 30 * SECOND;
const WRITER_SETTINGS =
  "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -10000";

export function openForWriting(path: string = paths.archive): Archive {
  const isLive = path === paths.archive;
  const hasExisted = isLive && existsSync(paths.backups);
  makeFolder(dirname(path));
  if (isLive) hideFromGit();
  const database = new DatabaseSync(createPrivately(path), { timeout: WRITER_PATIENCE });
  try {
    const version = checkVersion(database);
    if (version === 0 && hasExisted) throw reportDamage();
    watchingForDamage(() => database.exec(WRITER_SETTINGS));
    const archive = wrap(database);
    if (version < MIGRATIONS.length) archive.write(() => upgrade(archive, database, isLive));
    if (isLive) makeFolder(paths.backups);
    return archive;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** A copy at `path` that may be written to freely. */
export function openCopy(path: string): Archive {
  if (existsSync(paths.archive)) copyArchive(path);
  return openForWriting(path);
}

/** This holds the write lock, so that of two writers only one makes the backup, and a kill leaves the old version whole. */
function upgrade(archive: Archive, database: DatabaseSyncInstance, isLive: boolean): void {
  const version = checkVersion(database);
  if (version === MIGRATIONS.length) return;
  if (version > 0 && isLive) backUp();
  migrate(database);
  // To take text out of the index, this version must make the same terms of it as the one that put it in.
  if (version > 0) rebuildIndex(archive);
}
