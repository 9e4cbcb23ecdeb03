import { join } from "node:path";
import { appendLines, readText } from "../system/files.ts";
import { loadIdentity } from "../system/identity.ts";
import { paths } from "../system/paths.ts";
import { retryOnConcurrentSave, saveIfUnchanged } from "../system/replace-file.ts";
import { rmSync } from "../system/retrying-fs.ts";
import { listLineFiles, readLineFiles } from "./line-files.ts";
import { journalPath, readJournal } from "./read.ts";
import { type Decision, type JournalRecord, type RecordOf, recordSchema } from "./records.ts";

/** Records what was decided just now, on this machine. */
export function appendJournal(...decisions: Decision[]): void {
  const origin = { time: Date.now(), machine: loadIdentity().machine };
  appendRecords(
    paths.data,
    decisions.map((decision) => recordSchema.parse({ ...decision, ...origin })),
  );
}

export function recordKeys(
  kind: RecordOf<"forgetting" | "deleted" | "missing" | "threaded" | "off" | "seen" | "listed">["kind"],
  keys: string[],
  undo?: true,
): void {
  if (keys.length > 0) appendJournal({ kind, keys, undo });
}

/** Replaces each record by what `change` returns, and drops it for undefined. Only erasing needs this. */
export function rewriteJournal(
  change: (record: JournalRecord) => JournalRecord | undefined,
  folder: string = paths.data,
): void {
  retryOnConcurrentSave(() => {
    const original = readText(journalPath(folder));
    const records = readJournal(undefined, folder).flatMap((record) => change(record) ?? []);
    saveIfUnchanged(journalPath(folder), original, formatRecords(records) || undefined);
  });
  removeLineFiles(folder);
}

/** Adds the well-formed, wanted records that `into` lacks, and returns whether there were any. `from` belongs to `owner`. */
export function mergeJournal(
  from: string,
  into: string,
  owner: string,
  isWanted: (record: JournalRecord) => boolean,
): boolean {
  const offered = readJournal(undefined, from).filter(isWanted);
  return appendRecords(into, selectNew(offered, readJournal(undefined, into), owner));
}

/** Moves the content of a folder's line files into its journal. If it is interrupted, it can safely run again. */
export function migrateJournal(folder: string, owner: string): void {
  const old = readLineFiles(folder);
  if (old.length > 0) appendRecords(folder, selectNew(old, readJournal(undefined, folder), owner));
  removeLineFiles(folder);
}

/** A record from a line file names no machine, and gets `owner` when it is copied. */
function selectNew(offered: JournalRecord[], present: JournalRecord[], owner: string): JournalRecord[] {
  const lines = new Set(present.map((record) => formatRecords([record])));
  // Every machine that imports a thread records its entries again, and those duplicates are not copied.
  const threaded = new Set(present.flatMap((record) => (record.kind === "threaded" ? record.keys : [])));
  return offered.flatMap((each) => {
    const record = recordSchema.safeParse({ ...each, machine: each.machine || owner }).data;
    if (record?.kind === "threaded" && record.keys.every((key) => threaded.has(key))) return [];
    return record && !lines.has(formatRecords([record])) ? [record] : [];
  });
}

function appendRecords(folder: string, records: JournalRecord[]): boolean {
  if (records.length === 0) return false;
  // A first sync creates thousands of threads, and a lost record can be recovered from the thread's file.
  const flush = records.some(({ kind }) => kind !== "threaded");
  appendLines(journalPath(folder), formatRecords(records), { flush });
  return true;
}

function formatRecords(records: JournalRecord[]): string {
  return records.map(({ kind, ...fields }) => `${JSON.stringify({ kind, ...fields })}\n`).join("");
}

function removeLineFiles(folder: string): void {
  for (const name of listLineFiles(folder)) rmSync(join(folder, name), { force: true });
}
