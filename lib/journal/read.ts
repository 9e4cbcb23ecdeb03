import { basename, join } from "node:path";
import { remember } from "../system/collections.ts";
import { readAsUtf8, stampOf } from "../system/files.ts";
import { parseJson } from "../system/json.ts";
import { paths } from "../system/paths.ts";
import { readLineFiles } from "./line-files.ts";
import type { JournalRecord, Kind, RecordOf } from "./records.ts";

interface OpenJournal {
  stamp: string;
  bytes: Buffer;
  byKind: Map<Kind | undefined, JournalRecord[]>;
}

let latest: OpenJournal | undefined;

/** `folder` is our data folder, or one machine's folder in an export. */
export function journalPath(folder: string): string {
  return join(folder, basename(paths.journal));
}

/** The records of one kind, or all of them, in the order they were added. An incomplete line is skipped. */
export function readJournal<Wanted extends Kind = Kind>(
  kind?: Wanted,
  folder: string = paths.data,
): RecordOf<Wanted>[] {
  // The line files are read first, because a migration fills the journal before it removes them.
  const records = readLineFiles(folder).filter((record) => !kind || record.kind === kind);
  const { bytes, byKind } = openJournal(journalPath(folder));
  return records.concat(remember(byKind, kind, () => parseRecords(bytes, kind))) as RecordOf<Wanted>[];
}

/** Every stage and every day file consults the journal, so it is read again only when it has changed. */
function openJournal(path: string): OpenJournal {
  const stamp = `${path} ${stampOf(path)}`;
  if (latest?.stamp !== stamp) latest = { stamp, bytes: readAsUtf8(path) ?? Buffer.of(), byKind: new Map() };
  return latest;
}

function parseRecords(bytes: Buffer, kind?: Kind): JournalRecord[] {
  const records: JournalRecord[] = [];
  // Every record begins with its kind, so a hook can find its few lines without parsing all the others.
  const opening = kind ? `{"kind":"${kind}"` : '{"kind":"';
  for (let start = bytes.indexOf(opening); start >= 0; start = bytes.indexOf(opening, start + 1)) {
    const end = bytes.indexOf("\n", start);
    const record = parseJson(bytes.toString("utf8", start, end < 0 ? bytes.length : end));
    if (record) records.push(record as JournalRecord);
  }
  return records;
}

/** The keys that have a record of this kind which was not undone, each with the machine that made the record. */
export function readKeys(
  kind: "forgetting" | "deleted" | "missing" | "threaded" | "off" | "listed",
): Map<string, string> {
  const standing = new Map<string, string>();
  for (const { keys, undo, machine } of readJournal(kind))
    for (const key of keys) {
      if (undo) standing.delete(key);
      else standing.set(key, machine);
    }
  return standing;
}
