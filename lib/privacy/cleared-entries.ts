import { readJournal } from "../journal/read.ts";

// An entry that drew on what is forgotten is written again under the same key. The journal's `cleared` record tells
// the two apart: an export whose own journal lacks that record holds the old one.

/** The keys of the entries that have been cleared since the export in this folder was made. */
export function listClearedSince(folder: string): Set<string> {
  const known = new Set(
    readJournal("cleared", folder).flatMap(({ time, keys }) => keys.map((key) => `${time} ${key}`)),
  );
  return new Set(
    readJournal("cleared").flatMap(({ time, keys }) => keys.filter((key) => !known.has(`${time} ${key}`))),
  );
}
