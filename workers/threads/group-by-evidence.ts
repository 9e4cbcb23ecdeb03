import { existsSync } from "node:fs";
import { type Day, isOver, listUngroupedDays, markGrouped } from "../../lib/archive/days.ts";
import { keepUnplaced, listThreadStamps, listThreads, listThreadsIn } from "../../lib/archive/threads.ts";
import { unique } from "../../lib/system/collections.ts";
import { stampOf } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { DAY } from "../../lib/system/time.ts";
import { groupAlike, repeats, type ThreadOutline } from "../../lib/threads/alike.ts";
import { draftThreads, isDraft, storeAsOne } from "../../lib/threads/drafts.ts";
import { type Group, groupHistory } from "../../lib/threads/group.ts";
import { type LogHistory, type Member, openHistory } from "../../lib/threads/history.ts";
import { unindex } from "../../lib/threads/index-thread.ts";
import { readLedger } from "../../lib/threads/ledger.ts";
import { extendThread, improveName } from "../../lib/threads/rearrange.ts";
import { releaseDisplaced, type ThreadStore } from "../../lib/threads/thread-store.ts";
import { listThreadFiles, readThreadFile, threadFilePath } from "../../lib/timeline/thread-file.ts";
import type { Context } from "../context.ts";
import { type FileJob, writeFiles } from "../write-files.ts";

/** How far back an entry looks for the work that it continues. */
const MEMORY = 90 * DAY;
const STAGE = "Stitching threads";

/** Reads the thread files that changed, and groups the finished days into threads by hard evidence. */
export async function groupByEvidence(context: Context): Promise<void> {
  const { archive } = context;
  // The log stage has reported a folder that is away.
  if (!existsSync(paths.timeline)) return;
  const edited = listEditedThreads(context);
  const days = listUngroupedDays(archive).filter(isOver);
  if (edited.length + days.length === 0) return;

  const threadStore = openThreadStore(context);
  const jobs = edited.map((slug) =>
    jobFor(slug, () => {
      releaseDisplaced(threadStore, readThreadFile(slug));
      updateThread(threadStore, slug, []);
    }),
  );
  await writeFiles(context, STAGE, jobs);
  await groupDays(context, threadStore, days);
}

async function groupDays(context: Context, threadStore: ThreadStore, days: Day[]): Promise<void> {
  const { archive } = context;
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return;
  const history = openHistory(threadStore, first.from - MEMORY, last.date);
  const groups = groupHistory(history);
  await writeFiles(context, STAGE, planExtensions(threadStore, history, groups, days));
  const pieces = groups.filter(({ thread }) => !thread).map(({ entries }) => entries);
  const jobs = planNewThreads(threadStore, history, pieces, first.from);
  // If a thread could not be saved, the next run groups these days again.
  if ((await writeFiles(context, STAGE, jobs)).length < jobs.length) return;
  archive.write(() => {
    for (const { date } of days) markGrouped(archive, date);
  });
}

/** For the threads that gain entries, and those that have entries on these days. */
function planExtensions(
  threadStore: ThreadStore,
  history: LogHistory,
  groups: Group<Member>[],
  days: Day[],
): FileJob[] {
  const { archive } = threadStore;
  const touched = new Set(days.flatMap((day) => listThreadsIn(archive, day)));
  const jobs = groups.flatMap(({ thread, entries }) => {
    const loose = entries.filter((entry) => !entry.thread);
    if (!thread || (!touched.delete(thread) && loose.length === 0)) return [];
    return jobFor(thread, () => {
      // Another process may have placed them meanwhile.
      updateThread(threadStore, thread, keepUnplaced(archive, loose));
      improveName(threadStore, thread, history.load(entries));
    });
  });
  return [...jobs, ...[...touched].map((slug) => jobFor(slug, () => updateThread(threadStore, slug, [])))];
}

/** A thread with work since that time is merged into one that it repeats. That is decided first, so each file is written once. */
function planNewThreads(threadStore: ThreadStore, history: LogHistory, pieces: Member[][], since: number): FileJob[] {
  const stored = listThreads(threadStore.archive);
  const isRecent = ({ last }: ThreadOutline): boolean => last >= since;
  const threads = [...stored, ...draftThreads(threadStore.archive, history, pieces, stored.filter(isRecent))].sort(
    (a, b) => a.first - b.first || b.last - a.last || (a.slug < b.slug ? -1 : 1),
  );
  return groupAlike(threads, (thread, group) => isRecent(thread) && repeats(thread, group))
    .filter((group) => group.length > 1 || isDraft(group[0]))
    .map((group) => jobFor(group[0].slug, () => storeAsOne(threadStore, group)));
}

function jobFor(slug: string, write: () => void): FileJob {
  return { path: threadFilePath(slug), write };
}

function updateThread(threadStore: ThreadStore, slug: string, entries: Member[]): void {
  if (stampOf(threadFilePath(slug))) extendThread(threadStore, slug, entries);
  else unindex(threadStore.archive, slug);
}

export function openThreadStore({ archive, identity }: Context): ThreadStore {
  return { archive, machine: identity.machine, ledger: readLedger() };
}

function listEditedThreads({ archive }: Context): string[] {
  const stamps = listThreadStamps(archive);
  return unique([...stamps.keys(), ...listThreadFiles()]).filter(
    (slug) => stampOf(threadFilePath(slug)) !== stamps.get(slug),
  );
}
