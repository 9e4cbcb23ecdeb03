import { existsSync, statSync } from "node:fs";
import { paths } from "./paths.ts";

// These checks do not load SQLite, which would be too slow for a hook.

/**
 * Why the archive must be restored, if it must. The backups folder is created with the first archive, so if it exists,
 * the archive should exist too.
 */
export function findArchiveFault(): "damaged" | "missing" | "emptied" | undefined {
  if (existsSync(paths.damageFlag)) return "damaged";
  if (!existsSync(paths.backups)) return undefined;
  const stats = statSync(paths.archive, { throwIfNoEntry: false });
  if (!stats) return "missing";
  return stats.size === 0 ? "emptied" : undefined;
}

/** The archive's inode, which changes when it is restored. Undefined while it needs restoring. */
export function identifyArchive(): number | undefined {
  return findArchiveFault() ? undefined : statSync(paths.archive, { throwIfNoEntry: false })?.ino;
}
