import { appendFileSync } from "node:fs";
import { PRIVATE_FILE, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";

/** Marks what went with its whole file, and may be asked back. */
const WITH_FILE = " (file)";

/** What the user deleted from the log. It is listed outside the archive, so that a rebuild does not bring it back. */
export interface Deletions {
  /** Whether something that is not in its file must stay out. `wasWritten` if we know that we put it there. */
  covers(key: string, wasWritten: boolean): boolean;
}

export interface FileState {
  isGone: boolean;
  /** It is an older version than the one we last wrote, saved by an editor that had it open. */
  isOutdated: boolean;
  restore: boolean;
  isDryRun: boolean;
}

export function openDeletions({ isGone, isOutdated, restore, isDryRun }: FileState): Deletions {
  const listed = readList();
  return {
    covers(key, wasWritten) {
      if (listed.has(key) || (!restore && listed.has(key + WITH_FILE) && !wasWritten)) return true;
      if (!wasWritten || (isGone ? restore : isOutdated)) return false;
      if (!isDryRun) recordDeleted(isGone ? key + WITH_FILE : key);
      return true;
    },
  };
}

export function isDeleted(): (key: string) => boolean {
  const listed = readList();
  return (key) => listed.has(key) || listed.has(key + WITH_FILE);
}

function readList(): Set<string> {
  return new Set(readText(paths.deletedEntries)?.split(/\r?\n/));
}

export function recordDeleted(key: string): void {
  appendFileSync(paths.deletedEntries, `${key}\n`, { mode: PRIVATE_FILE });
}
