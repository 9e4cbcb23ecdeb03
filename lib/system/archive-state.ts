import { existsSync, statSync } from "node:fs";
import { paths } from "./paths.ts";

// What can be told of the archive without loading SQLite, which a hook has no time for.

/** Why the archive must be restored, if it must. The folder of backups is made with the first archive, and outlasts it. */
export function findArchiveFault(): "damaged" | "missing" | "emptied" | undefined {
  if (existsSync(paths.damageFlag)) return "damaged";
  if (!existsSync(paths.backups)) return undefined;
  const stats = statSync(paths.archive, { throwIfNoEntry: false });
  if (!stats) return "missing";
  return stats.size === 0 ? "emptied" : undefined;
}

/** Changes when the archive is restored. Undefined while it has to be. */
export function identifyArchive(): number | undefined {
  return findArchiveFault() ? undefined : statSync(paths.archive, { throwIfNoEntry: false })?.ino;
}
