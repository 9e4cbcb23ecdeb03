import { readKeys } from "../journal/read.ts";
import { recordKeys } from "../journal/write.ts";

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
  const [deleted, missing] = [readKeys("deleted"), readKeys("missing")];
  return {
    covers(key, wasWritten) {
      if (deleted.has(key) || (!restore && missing.has(key) && !wasWritten)) return true;
      if (!wasWritten || (isGone ? restore : isOutdated)) return false;
      if (!isDryRun) recordKeys(isGone ? "missing" : "deleted", [key]);
      return true;
    },
  };
}

export function isDeleted(): (key: string) => boolean {
  const [deleted, missing] = [readKeys("deleted"), readKeys("missing")];
  return (key) => deleted.has(key) || missing.has(key);
}
