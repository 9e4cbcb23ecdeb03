import { existsSync, lstatSync } from "node:fs";
import type { Archive } from "../archive/archive.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import { findWork, listPlaced } from "../archive/threads.ts";
import { readKeys } from "../journal/read.ts";
import { unique } from "../system/collections.ts";
import { isDeviceName } from "../system/platform/file-names.ts";
import { formatClock } from "../system/time.ts";
import { codeSpan, escapeInline } from "../text/markdown.ts";
import { dayFilePath } from "../timeline/day-file.ts";
import { entryKey } from "../timeline/entry.ts";
import { judgeGeneratedSection, writeGeneratedSection } from "../timeline/generated-section.ts";
import { type Block, endLines } from "../timeline/sections.ts";
import {
  addThreadEntries,
  findState,
  formatThreadEntry,
  isEdited,
  isOurs,
  listField,
  listOwnLines,
  listThreadEntries,
  removeBlocks,
  removeThreadFile,
  saveThreadFile,
  setFields,
  type ThreadFile,
  threadFilePath,
} from "../timeline/thread-file.ts";
import { keyOf } from "./evidence.ts";
import { indexThread, unindex } from "./index-thread.ts";
import { extendLedger, releaseFromLedger } from "./ledger.ts";
import { toSlug } from "./names.ts";
import { formatState, hashWork, type StateReport } from "./state.ts";

/** Where threads are kept. Everything here runs under the archive's write lock. */
export interface ThreadStore {
  archive: Archive;
  machine: string;
  ledger: Set<string>;
}

export type NewEntry = Pick<IndexedEntry, "uid" | "from">;

interface ThreadChanges {
  added?: NewEntry[];
  /** The model's state, and the hash of the entries that it saw. */
  written?: { report: StateReport; inputHash: string };
}

/** A slug that no file has. The slug `own` counts as free. */
export function chooseSlug(name: string, project: string | undefined, own?: string): string {
  return listSlugs(name, project, (slug) => slug === own || isFreeSlug(slug)).next().value;
}

/** The slugs that a thread of this name may take, the best first. */
export function* listSlugs(
  name: string,
  project: string | undefined,
  isFree: (slug: string) => boolean,
): Generator<string, never> {
  const base = toSlug(name);
  for (let number = 0; ; number++) {
    const slug = number === 0 ? base : number === 1 && project ? `${base}-${toSlug(project)}` : `${base}-${number + 1}`;
    if (isFree(slug)) yield slug;
  }
}

export function isFreeSlug(slug: string): boolean {
  return !isDeviceName(slug) && !lstatSync(threadFilePath(slug), { throwIfNoEntry: false });
}

/** The keys of its entries. */
export function listHeld(file: ThreadFile): Set<string> {
  return new Set(listThreadEntries(file).map(({ session, from }) => entryKey(session, from)));
}

export function addWork(file: ThreadFile, entries: IndexedEntry[]): void {
  const held = listHeld(file);
  const missing = entries.filter((work) => !held.has(keyOf(work)));
  addThreadEntries(
    file,
    missing.map((work) => ({ from: work.from, lines: [formatWork(work)] })),
  );
}

/** Brings a thread in line with the log, saves it and indexes it. */
export function storeThread(
  threadStore: ThreadStore,
  file: ThreadFile,
  { added = [], written }: ThreadChanges = {},
): void {
  const entries = isOurs(file) ? refreshEntries(threadStore, file, added) : [];
  if (isOurs(file) && entries.length === 0 && listThreadEntries(file).length === 0 && listOwnLines(file).length === 0) {
    discard(threadStore, file);
    return;
  }
  const pendingSummary = entries.length > 0 && refreshState(threadStore, file, entries, written);
  if (entries.length > 0) {
    // A thread is hidden by its projects, so none is dropped while a line stands for an entry that is away.
    const kept = entries.length < listThreadEntries(file).length ? listField(file, "projects") : [];
    const fields = describeWork(entries);
    setFields(file, { ...fields, projects: unique([...kept, ...fields.projects]) });
  }
  const former = file.original?.slug ?? file.slug;
  if (isOurs(file)) saveThreadFile(file);
  if (former !== file.slug) unindex(threadStore.archive, former);
  indexThread(threadStore.archive, file, pendingSummary && entries.some(({ shouldSummarize }) => shouldSummarize));
  extendLedger(threadStore.ledger, entries.map(keyOf));
}

/** What the front matter says of the entries. */
export type WorkFields = { projects: string[]; branches: string[]; first?: string; last?: string };

export function describeWork(entries: IndexedEntry[]): WorkFields {
  return {
    projects: unique(entries.map(({ project, label }) => project && label)),
    branches: unique(entries.flatMap(({ branch }) => branch ?? [])),
    first: entries[0]?.date,
    last: entries.at(-1)?.date,
  };
}

/** A file that holds entries we never saw in it, and lacks some that we did, is another version and not an edit. */
export function releaseDisplaced({ archive, ledger }: ThreadStore, file: ThreadFile): void {
  const seen = new Set(listPlaced(archive, file.slug).map(([uid, from]) => entryKey(uid, from)));
  const held = listHeld(file);
  if ([...held].some((key) => !seen.has(key)))
    releaseFromLedger(
      ledger,
      [...seen].filter((key) => !held.has(key)),
    );
}

export function discard({ archive }: ThreadStore, file: ThreadFile): void {
  removeThreadFile(file);
  unindex(archive, file.original?.slug ?? file.slug);
}

/** An entry that was deleted from its day goes too. The user's edits of a line, and what they wrote under it, stay. */
function refreshEntries({ archive, ledger }: ThreadStore, file: ThreadFile, added: NewEntry[]): IndexedEntry[] {
  const lines = listThreadEntries(file);
  const entries = findWork(archive, [...lines, ...added.map(({ uid, from }) => ({ session: uid, from }))]);
  const byKey = new Map(entries.map((work) => [keyOf(work), work]));
  const gone = new Map<Block, string>();
  for (const { session, from, block } of lines) {
    const work = byKey.get(entryKey(session, from));
    if (isEdited(block)) continue;
    if (work) block.lines = [...endLines(file, [formatWork(work)]), ...block.lines.slice(1)];
    else if (block.lines.length === 1 && !isAway(entryKey(session, from), block))
      gone.set(block, entryKey(session, from));
  }
  addWork(
    file,
    added.flatMap((work) => byKey.get(keyOf(work)) ?? []),
  );
  removeBlocks(file, [...gone.keys()]);
  releaseFromLedger(ledger, [...gone.values()]);
  return entries;
}

/** Whether the entry went with its whole day file, or that file has yet to arrive from another machine. */
function isAway(key: string, { lines }: Block): boolean {
  const date = lines[0]?.match(/\d{4}-\d\d-\d\d/)?.[0] ?? "";
  return !existsSync(dayFilePath(date)) || readKeys("missing").has(key);
}

/** Returns whether the model could better it. */
function refreshState(
  { archive, machine }: ThreadStore,
  file: ThreadFile,
  entries: IndexedEntry[],
  written: ThreadChanges["written"],
): boolean {
  const state = findState(file);
  if (!state) return false;
  const inputHash = hashWork(entries);
  const report = written?.inputHash === inputHash ? written.report : undefined;
  const isBlank = !state.stamp && state.lines.every((line) => !line.trim());
  // A plain state only repeats entries, so whichever machine has new ones may write it.
  const writer = state.stamp && !state.stamp.byModel ? state.stamp.machine : machine;
  const verdict = isBlank ? "rewrite" : judgeGeneratedSection(state, writer, inputHash);
  if (verdict === "final") return false;
  if (report || verdict === "rewrite")
    writeGeneratedSection(file, state, formatState(archive, entries, report), {
      machine,
      inputHash,
      byModel: !!report,
    });
  return !report;
}

function formatWork(work: IndexedEntry): string {
  const { date, from, offset, project, branch, headline } = work;
  const where = [`**${escapeInline(project)}**`, ...(branch ? [codeSpan(branch)] : [])].join(" · ");
  const text = `[${date}](../${date}.md) ${formatClock(from, offset ?? undefined)} · ${where} — ${escapeInline(headline)}`;
  return formatThreadEntry(text, { ...work, session: work.uid });
}
