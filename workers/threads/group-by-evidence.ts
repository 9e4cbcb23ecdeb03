import { existsSync } from "node:fs";
import { isOver, listUngroupedDays, markGrouped } from "../../lib/archive/days.ts";
import type { IndexedEntry } from "../../lib/archive/entries.ts";
import { isPlaced, listThreadStamps, listThreads, listThreadsIn, listWorkSince } from "../../lib/archive/threads.ts";
import { unique } from "../../lib/system/collections.ts";
import { stampOf } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { retryOnConcurrentSave } from "../../lib/system/replace-file.ts";
import { DAY } from "../../lib/system/time.ts";
import { mergeWhere, repeats } from "../../lib/threads/alike.ts";
import { isOnOwnBranch, keyOf } from "../../lib/threads/evidence.ts";
import { addGitFacts } from "../../lib/threads/git-facts.ts";
import { findGroups } from "../../lib/threads/group.ts";
import { unindex } from "../../lib/threads/index-thread.ts";
import { readLedger } from "../../lib/threads/ledger.ts";
import { createThread, extendThread, improveName } from "../../lib/threads/rearrange.ts";
import { releaseDisplaced, type ThreadStore } from "../../lib/threads/thread-store.ts";
import { listThreadFiles, readThreadFile, threadFilePath } from "../../lib/timeline/thread-file.ts";
import { type Context, yieldToEventLoop } from "../context.ts";

/** How far back an entry looks for the work that it continues. */
const MEMORY = 90 * DAY;
/** An entry by itself waits for another of its kind, so that there is no litter of threads. */
export const FEWEST_ENTRIES = 2;

/** Reads the thread files that changed, and groups the finished days into threads by hard evidence. */
export async function groupByEvidence(context: Context): Promise<void> {
  const { archive, reporter } = context;
  // The log stage has reported a folder that is away.
  if (!existsSync(paths.timeline)) return;
  const edited = listEditedThreads(context);
  const days = listUngroupedDays(archive).filter(isOver);
  const [first, last] = [days[0], days.at(-1)];
  if (edited.length === 0 && !first) return;

  const threadStore = openThreadStore(context);
  const attempt = async (slug: string, work: () => void): Promise<void> => {
    try {
      retryOnConcurrentSave(() => archive.write(work));
    } catch (error) {
      reporter.problem(threadFilePath(slug), error);
    }
    await yieldToEventLoop();
  };
  const update = (slug: string, entries: IndexedEntry[]): void =>
    stampOf(threadFilePath(slug)) ? extendThread(threadStore, slug, entries) : unindex(archive, slug);

  for (const slug of edited)
    await attempt(slug, () => {
      releaseDisplaced(threadStore, readThreadFile(slug));
      update(slug, []);
    });
  if (!first || !last) return;

  const touched = new Set(days.flatMap((day) => listThreadsIn(archive, day)));
  const groups = findGroups(
    addGitFacts(
      archive,
      listThreadable(threadStore, first.from - MEMORY).filter(({ date, thread }) => thread || date <= last.date),
    ),
  );
  for (const [index, { thread, entries }] of groups.entries()) {
    const loose = entries.filter((entry) => !entry.thread);
    if (thread ? loose.length === 0 && !touched.has(thread) : !deservesThread(loose)) continue;
    await attempt(thread ?? "", () => {
      // Another process may have placed them meanwhile.
      const free = loose.filter((entry) => !isPlaced(archive, entry));
      if (thread) {
        update(thread, free);
        improveName(threadStore, thread, entries);
      } else if (deservesThread(free)) createThread(threadStore, free);
    });
    touched.delete(thread ?? "");
    reporter.progress("Stitching threads", index, groups.length);
  }
  for (const slug of touched) await attempt(slug, () => update(slug, []));
  await attempt("", () => {
    const threads = listThreads(archive).sort((a, b) => a.first - b.first);
    mergeWhere(threadStore, threads, (thread, group) => thread.last >= first.from && repeats(thread, group));
    for (const { date } of days) markGrouped(archive, date);
  });
}

export function openThreadStore({ archive, identity }: Context): ThreadStore {
  return { archive, machine: identity.machine, ledger: readLedger() };
}

/** Not what the user took out of a thread, nor a question about earlier work. */
export function listThreadable({ archive, ledger }: ThreadStore, since: number): IndexedEntry[] {
  return listWorkSince(archive, since).filter(
    (work) => work.thread || (!ledger.has(keyOf(work)) && work.source !== "recall"),
  );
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

function listEditedThreads({ archive }: Context): string[] {
  const stamps = listThreadStamps(archive);
  return unique([...stamps.keys(), ...listThreadFiles()]).filter(
    (slug) => stampOf(threadFilePath(slug)) !== stamps.get(slug),
  );
}
