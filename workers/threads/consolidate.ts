import type { Archive } from "../../lib/archive/archive.ts";
import type { Allowance } from "../../lib/archive/calls.ts";
import { isOver, listDaysToSummarize } from "../../lib/archive/days.ts";
import type { IndexedEntry } from "../../lib/archive/entries.ts";
import { findWork, getThread, listPendingThreads, type Thread } from "../../lib/archive/threads.ts";
import type { Model } from "../../lib/model/model.ts";
import { namesUnknownHash, quote } from "../../lib/model/reply.ts";
import { listStillFailing } from "../../lib/open-work/open-work.ts";
import { shortHash } from "../../lib/system/hash.ts";
import { overlaps, type Period } from "../../lib/system/time.ts";
import { shorten } from "../../lib/text/shorten.ts";
import { hashWork } from "../../lib/threads/state.ts";
import { storeThread, type ThreadStore } from "../../lib/threads/thread-store.ts";
import { listThreadEntries, readThreadFile } from "../../lib/timeline/thread-file.ts";
import type { Context } from "../context.ts";
import { waitsForSlots } from "../rollup/rollup.ts";
import { openThreadStore } from "./group-by-evidence.ts";
import { groupWithModel, sortedKey } from "./group-with-model.ts";
import { stateInstructions, stateReply } from "./prompts.ts";

const THREADS_PER_CALL = 5;
const MAX_ENTRIES = 30;
const THREAD_LENGTH = 4500;
const ENTRY_LENGTH = 400;

/** Has the model sort each finished day's work into threads, and then write the state of those that changed. */
export async function consolidate(context: Context, model: Model, range?: Period): Promise<void> {
  const { archive, reporter } = context;
  const allowance = range ? "requested" : "automatic";
  const threadStore = openThreadStore(context);
  const days = listDaysToSummarize(archive).filter(
    (day) => isOver(day) && !threadStore.ledger.has(sortedKey(day)) && (!range || overlaps(day, range)),
  );
  for (const [index, day] of days.entries()) {
    // States are written when the days have been sorted, or they would soon be written again.
    if (!model.canAsk(allowance) || waitsForSlots(archive, model, day)) return;
    reporter.progress("Sorting threads", index, days.length);
    await groupWithModel(context, threadStore, model, day, allowance);
  }

  const pending = listPendingThreads(archive)
    .filter(
      ({ slug, first, last }) =>
        model.isFree(jobOf(slug)) && (!range || overlaps({ from: first, to: last + 1 }, range)),
    )
    .map((thread) => ({ thread, entries: findWork(archive, listThreadEntries(readThreadFile(thread.slug))) }))
    .filter(({ entries }) => entries.every(({ session }) => model.accepts(session)));
  for (let start = 0; start < pending.length && model.canAsk(allowance); start += THREADS_PER_CALL) {
    reporter.progress("Summing up threads", start, pending.length);
    await writeStates(context, threadStore, model, pending.slice(start, start + THREADS_PER_CALL), allowance);
  }
}

async function writeStates(
  { archive, config }: Context,
  threadStore: ThreadStore,
  model: Model,
  batch: { thread: Thread; entries: IndexedEntry[] }[],
  allowance: Allowance,
): Promise<void> {
  const texts = batch.map(({ thread, entries }) => describeThread(archive, thread, entries));
  await model.ask({
    purpose: "threads",
    allowance,
    jobs: batch.map(({ thread }) => jobOf(thread.slug)),
    instructions: stateInstructions(config.summaryLanguage),
    material: texts.map((text, index) => `<thread n="${index + 1}">\n${quote(text)}\n</thread>`).join("\n"),
    reply: stateReply,
    use: ({ states }) =>
      batch.flatMap(({ thread, entries }, index) => {
        const { slug } = thread;
        const report = states.find(({ n }) => n === index + 1);
        if (!report || namesUnknownHash(JSON.stringify(report), texts[index] ?? "")) return [jobOf(slug)];
        archive.write(
          () =>
            getThread(archive, slug) &&
            storeThread(threadStore, readThreadFile(slug), { written: { report, inputHash: hashWork(entries) } }),
        );
        return [];
      }),
  });
}

/** Of a long thread the model sees the latest entries, and the state that sums up those before. */
function describeThread(archive: Archive, { name, state }: Thread, entries: IndexedEntry[]): string {
  const shown = entries.slice(-MAX_ENTRIES);
  const length = Math.min(ENTRY_LENGTH, Math.floor(THREAD_LENGTH / shown.length));
  const earlier = shown.length < entries.length ? [`earlier state: ${shorten(state, 1200)}`] : [];
  const describe = (work: IndexedEntry): string =>
    shorten([work.date, work.headline, ...work.facts.open.map(({ text }) => `(left open: ${text})`)].join(" "), length);
  const failing = listStillFailing(archive, entries).map((command) => `still failing: ${command}`);
  return [`called: ${name}`, ...earlier, ...shown.map(describe), ...failing].join("\n");
}

function jobOf(slug: string): string {
  return `thread ${shortHash(slug)}`;
}
