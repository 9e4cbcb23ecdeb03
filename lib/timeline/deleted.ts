import { appendFileSync } from "node:fs";
import { PRIVATE_FILE, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";

// What the user deleted from a day file is listed outside the archive, so that a rebuild does not bring it back.

export function readDeleted(): Set<string> {
  return new Set(readText(paths.deletedEntries)?.split(/\r?\n/));
}

export function recordDeleted(key: string): void {
  appendFileSync(paths.deletedEntries, `${key}\n`, { mode: PRIVATE_FILE });
}
