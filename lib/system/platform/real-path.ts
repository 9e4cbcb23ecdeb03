import { realpathSync } from "node:fs";
import { toStoredPath } from "../folders.ts";

/** Resolves all symlinks. On Windows, only the native call also resolves 8.3 short names and `subst` drives. */
export function readRealPath(path: string): string {
  return toStoredPath(process.platform === "win32" ? realpathSync.native(path) : realpathSync(path));
}
