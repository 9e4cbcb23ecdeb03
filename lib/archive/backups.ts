import { rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { listFolder } from "../system/files.ts";
import { paths } from "../system/paths.ts";

/** Where the archive at `path` is copied before it is migrated from this version. */
export function backupPath(path: string, version: number): string {
  return `${path}.v${version}.backup`;
}

/** All of them, or those made before a time. */
export function removeBackups(before: number = Number.POSITIVE_INFINITY): void {
  for (const name of listFolder(paths.data)) {
    if (!name.startsWith(basename(paths.archive)) || !/\.backup(?:-journal)?$/.test(name)) continue;
    const path = join(paths.data, name);
    if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < before) rmSync(path, { force: true });
  }
}
