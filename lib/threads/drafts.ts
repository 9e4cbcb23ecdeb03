import type { Archive } from "../archive/archive.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import { keepUnplaced, relabel, type Thread } from "../archive/threads.ts";
import { remember } from "../system/collections.ts";
import { stampOf } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { nameOf, newThreadFile, readThreadFile, setFields, threadFilePath } from "../timeline/thread-file.ts";
import type { ThreadOutline } from "./alike.ts";
import { isOnOwnBranch, keyOf } from "./evidence.ts";
import type { LogHistory, Member } from "./history.ts";
import { proposeName } from "./names.ts";
import { listFormerSlugs, mergeFiles } from "./rearrange.ts";
import { chooseSlug, describeWork, isFreeSlug, listSlugs, type ThreadStore, type WorkFields } from "./thread-store.ts";

/** A single entry gets no thread until a related one follows. Otherwise most threads would have one entry. */
export const FEWEST_ENTRIES = 2;

/** A thread that has no file yet. If it is merged into another, it never gets one. */
export interface Draft extends ThreadOutline {
  work: Member[];
  fields: WorkFields;
}

/** A draft for each piece of work that deserves a thread. None takes a former slug of the `neighbours`. */
export function draftThreads(archive: Archive, history: LogHistory, pieces: Member[][], neighbours: Thread[]): Draft[] {
  // A run that follows a kill then gives the same slugs as the killed run would have.
  const reserved = new Set(neighbours.flatMap(({ aliases }) => listFormerSlugs(aliases)));
  const isFree = (slug: string): boolean => !reserved.has(slug) && isFreeSlug(slug);
  // A job that runs every hour gives thousands of threads one name. Each goes on from the slug of the one before.
  const slugs = new Map<string, Generator<string, never>>();
  const drafts = pieces.flatMap((work) => {
    const entries = work.length < FEWEST_ENTRIES ? [] : history.load(work);
    if (!deservesThread(entries)) return [];
    const name = proposeName(entries);
    const project = entries[0]?.project;
    const slug = remember(slugs, `${project}\n${name}`, () => listSlugs(name, project, isFree)).next().value;
    reserved.add(slug);
    const fields = describeWork(entries);
    const [first = 0, last = 0] = [work[0]?.from, work.at(-1)?.from];
    return { slug, name, aliases: [], projects: fields.projects, apart: [], first, last, isOurs: true, work, fields };
  });
  return relabel(archive, drafts);
}

export function isDraft(thread: Thread | Draft): thread is Draft {
  return "work" in thread;
}

/** Saves the threads as one, under the name of the first. A draft's name is provisional: the model may replace it. */
export function storeAsOne(threadStore: ThreadStore, threads: (Thread | Draft)[]): void {
  const current = threads.flatMap((thread) => catchUp(threadStore, thread) ?? []);
  const [target, ...sources] = current.map((thread) =>
    isDraft(thread) ? newThreadFile(thread.slug, thread.name) : readThreadFile(thread.slug),
  );
  const [first] = current;
  if (!target || !first) return;
  if (isDraft(first)) setFields(target, { provisional: shortHash(nameOf(target)), ...first.fields });
  mergeFiles(
    threadStore,
    sources,
    target,
    current.filter(isDraft).flatMap(({ work }) => work),
  );
}

/**
 * Before the lock was taken, another process may have changed a thread, taken a draft's slug, or placed or forgotten the
 * entries that its name comes from. What is left of such a draft is grouped with the next day.
 */
function catchUp({ archive, ledger }: ThreadStore, thread: Thread | Draft): Thread | Draft | undefined {
  if (!isDraft(thread)) return stampOf(threadFilePath(thread.slug)) === thread.stamp ? thread : undefined;
  // Its file was saved in a transaction that was then rolled back. The next run indexes that file.
  if (thread.work.some((entry) => ledger.has(keyOf(entry)))) return undefined;
  if (keepUnplaced(archive, thread.work).length < thread.work.length) return undefined;
  return isFreeSlug(thread.slug) ? thread : { ...thread, slug: chooseSlug(thread.name, thread.projects[0]) };
}

/** A short talk that happened to cross from one slot into the next is no thread. */
function deservesThread(entries: IndexedEntry[]): boolean {
  const [first, second] = entries;
  if (!first || !second) return false;
  const madeSomething = entries.some(
    (work) => isOnOwnBranch(work) || work.facts.files.length + work.facts.commits.length > 0,
  );
  return (
    entries.length > FEWEST_ENTRIES || madeSomething || first.session !== second.session || first.date !== second.date
  );
}
