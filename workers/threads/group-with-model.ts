import type { Allowance } from "../../lib/archive/calls.ts";
import type { Day } from "../../lib/archive/days.ts";
import type { IndexedEntry } from "../../lib/archive/entries.ts";
import { getThread, keepUnplaced, listWorkSince } from "../../lib/archive/threads.ts";
import type { Model } from "../../lib/model/model.ts";
import { quote } from "../../lib/model/reply.ts";
import { groupBy, unique } from "../../lib/system/collections.ts";
import { DAY } from "../../lib/system/time.ts";
import { shorten } from "../../lib/text/shorten.ts";
import { groupAlike } from "../../lib/threads/alike.ts";
import { FEWEST_ENTRIES } from "../../lib/threads/drafts.ts";
import { keyOf } from "../../lib/threads/evidence.ts";
import { isThreadable } from "../../lib/threads/history.ts";
import { extendLedger } from "../../lib/threads/ledger.ts";
import { createThread, extendThread, mergeThreads, renameThread } from "../../lib/threads/rearrange.ts";
import type { ThreadStore } from "../../lib/threads/thread-store.ts";
import type { Context } from "../context.ts";
import { sortingInstructions, sortingReply } from "./prompts.ts";

const LOOK_BACK = 21 * DAY;
const MAX_ITEMS = 40;
const HEADLINE_LENGTH = 160;

/** A thread, or one entry that is in none. */
type Item = IndexedEntry[];

export function sortedKey({ date }: Day): string {
  return `${date} sorted`;
}

/** The day's one call: the model says which of its work, and of the weeks before, belongs together, and names it. */
export async function groupWithModel(
  { config }: Context,
  threadStore: ThreadStore,
  model: Model,
  day: Day,
  allowance: Allowance,
): Promise<void> {
  const recent = listWorkSince(threadStore.archive, day.from - LOOK_BACK).filter(
    (work) => work.date <= day.date && isThreadable(threadStore, work),
  );
  const all = [...groupBy(recent.toReversed(), (work) => work.thread ?? keyOf(work)).values()];
  const sendable = all.filter((item) => item.every(({ session }) => model.accepts(session)));
  const ofDay = sendable.filter(([latest]) => latest?.date === day.date);
  const repositories = new Set(ofDay.flat().map(({ repository }) => repository));
  const items = sendable
    .filter((item) => item.some(({ repository }) => repositories.has(repository)))
    .slice(0, MAX_ITEMS);
  const isUnsettled = ([latest]: Item): boolean =>
    latest?.thread ? getThread(threadStore.archive, latest.thread)?.provisional === true : items.length > 1;
  // What hard evidence has put into named threads needs no call.
  if (!ofDay.some(isUnsettled)) return extendLedger(threadStore.ledger, [sortedKey(day)]);

  await model.ask({
    purpose: "threads",
    allowance,
    jobs: [sortedKey(day)],
    instructions: sortingInstructions(config.summaryLanguage),
    material: items.map((item, index) => describeItem(threadStore, item, index + 1)).join("\n"),
    reply: sortingReply,
    use({ threads }) {
      const unused = new Map(items.map((item, index) => [index + 1, item]));
      const take = (n: number): Item[] => [unused.get(n) ?? []].filter(() => unused.delete(n));
      threadStore.archive.write(() => {
        for (const { name, items: numbers } of threads) {
          for (const own of groupBy(numbers.flatMap(take), ([latest]) => latest?.repository).values())
            unite(threadStore, own, name);
        }
        extendLedger(threadStore.ledger, [sortedKey(day)]);
      });
      return [];
    },
  });
}

function unite(threadStore: ThreadStore, items: Item[], name: string): void {
  const { archive } = threadStore;
  const loose = keepUnplaced(archive, items.flat())
    .filter((work) => !work.thread)
    .sort((a, b) => a.from - b.from);
  const threads = unique(items.flatMap(([latest]) => latest?.thread ?? [])).flatMap(
    (slug) => getThread(archive, slug) ?? [],
  );
  const [main] = threads.sort((a, b) => Number(a.provisional) - Number(b.provisional) || a.first - b.first);
  if (!main) {
    if (loose.length >= FEWEST_ENTRIES) createThread(threadStore, loose, name);
    return;
  }
  const [, ...alike] = groupAlike(threads, (_, [first]) => first === main).find(([first]) => first === main) ?? [];
  if (alike.length > 0)
    mergeThreads(
      threadStore,
      alike.map(({ slug }) => slug),
      main.slug,
    );
  if (loose.length > 0) extendThread(threadStore, main.slug, loose);
  if (main.provisional) renameThread(threadStore, main.slug, name);
}

function describeItem({ archive }: ThreadStore, item: Item, number: number): string {
  const [latest] = item as [IndexedEntry];
  const name = latest.thread && getThread(archive, latest.thread)?.name;
  const entries = unique([item.at(-1) as IndexedEntry, latest]).map(
    ({ date, headline }) => `${date} ${shorten(headline, HEADLINE_LENGTH)}`,
  );
  const lines = [
    shorten(`project: ${latest.project} ${latest.branch ?? ""}`, 100),
    ...(name ? [`called: ${name}`] : []),
    ...entries,
  ];
  return `<thread n="${number}">\n${quote(lines.join("\n"))}\n</thread>`;
}
