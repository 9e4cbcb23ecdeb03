import { readKeys } from "../journal/read.ts";
import { recordKeys } from "../journal/write.ts";
import { getForgotten } from "../redact/forgotten.ts";
import { sessionOfKey } from "./entry.ts";

/** What stays out of a day file. It is kept in the journal, so that a rebuilt archive does not bring it back. */
export interface Deletions {
  /** Whether something that is not in its file must stay out. `wasWritten` if we know that we put it there. */
  covers(key: string, wasWritten: boolean): boolean;
  /** Once the file is saved with these keys in it, records what has gone and what is back. */
  record(held: string[], machine: string): void;
}

interface FileState {
  /** `edited` if it was made from the version that we last saw. Only then can what it lacks have been deleted. */
  version: "gone" | "edited" | "other";
  /** The keys of the entries that it holds. */
  entries: string[];
  restore: boolean;
}

export function openDeletions({ version, entries, restore }: FileState): Deletions {
  const [deleted, missing] = [readKeys("deleted"), readKeys("missing")];
  // A file that is back was only away, so whatever it lacks is written again.
  const isWantedBack = restore || entries.some((key) => missing.has(key));
  const gone: string[] = [];
  return {
    covers(key, wasWritten) {
      if (deleted.has(key) || (!isWantedBack && missing.has(key) && !wasWritten)) return true;
      if (!wasWritten || version === "other" || (version === "gone" && restore)) return false;
      gone.push(key);
      return true;
    },
    record(held, machine) {
      // What another machine deleted or had forgotten may never have left this file, so it is not back.
      const isUndeleted = (key: string): boolean =>
        deleted.get(key) === machine && !getForgotten().titles.has(sessionOfKey(key));
      recordKeys(version === "gone" ? "missing" : "deleted", gone);
      recordKeys(
        "missing",
        held.filter((key) => missing.has(key)),
        true,
      );
      recordKeys("deleted", held.filter(isUndeleted), true);
    },
  };
}

export function isDeleted(): (key: string) => boolean {
  const [deleted, missing] = [readKeys("deleted"), readKeys("missing")];
  return (key) => deleted.has(key) || missing.has(key);
}
