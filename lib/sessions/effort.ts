import { listMoments } from "../archive/activity.ts";
import type { Archive } from "../archive/archive.ts";
import { listSpend, QUARTER, type Spend } from "../archive/requests.ts";
import { EVERYTHING } from "../archive/scope.ts";
import { listSlotPeriods } from "../archive/slots.ts";
import { listThreadEntries, type Thread } from "../archive/threads.ts";
import { listThreadsToTotal, listThreadTotals, saveThreadTotal } from "../archive/totals.ts";
import { addUp, type Cost } from "../cost/cost.ts";
import { describeConfiguredPrices, loadPriceList } from "../cost/prices.ts";
import { countLeading, groupBy, remember, sum, unique } from "../system/collections.ts";
import { localMidnight, type Period } from "../system/time.ts";
import { countMinutes, IDLE_LIMIT } from "./hours.ts";

/** Limits how many requests are held in memory while the cache is filled. */
const ENTRIES_AT_ONCE = 1000;

/** The time and cost of some work. */
export interface Effort {
  /** Active time. Time in parallel sessions counts once. */
  minutes: number;
  cost: Cost;
}

interface EntryKey {
  session: number;
  from: number;
}

interface MeasuredSlot extends Period {
  spends: Spend[];
  times: number[];
}

/** Returns a function that gives the cost of any of these entries. Requests without a known price count as 0. */
export function priceEntries(archive: Archive, entries: EntryKey[]): (entry: EntryKey) => number {
  const slots = readSlots(archive, unique(entries.map(({ session }) => session)));
  const prices = loadPriceList(archive);
  return ({ session, from }) => sum(findSlot(slots, session, from)?.spends ?? [], (spend) => prices(spend).usd ?? 0);
}

/** Returns a function that gives the total time and cost of any of these threads. */
export function measureThreads(archive: Archive, threads: Thread[]): (thread: Thread) => Effort {
  const cached = listThreadTotals<Effort>(archive, describeConfiguredPrices());
  const computed = computeEfforts(
    archive,
    threads.map(({ slug }) => slug).filter((slug) => !cached.has(slug)),
  );
  return ({ slug }) => (cached.get(slug) ?? computed.get(slug)) as Effort;
}

/** Caches the totals of the threads that have none, except threads with work today, whose totals would soon change. */
export function cacheThreadTotals(archive: Archive): void {
  const prices = describeConfiguredPrices();
  const threads = listThreadsToTotal(archive, prices, localMidnight(Date.now()));
  let entries = 0;
  const batches = groupBy(threads, (thread) => {
    entries += thread.entries;
    return Math.floor(entries / ENTRIES_AT_ONCE);
  });
  for (const batch of batches.values()) {
    for (const [slug, effort] of computeEfforts(
      archive,
      batch.map(({ slug }) => slug),
    ))
      saveThreadTotal(archive, slug, prices, effort);
  }
}

function computeEfforts(archive: Archive, slugs: string[]): Map<string, Effort> {
  if (slugs.length === 0) return new Map();
  const entries = listThreadEntries(archive, slugs);
  const sessions = unique(entries.map(({ session }) => session));
  const slots = readSlots(archive, sessions);
  for (const { session, time } of listMoments(archive, EVERYTHING, IDLE_LIMIT, sessions))
    findSlot(slots, session, time)?.times.push(time);
  const byThread = groupBy(entries, ({ thread }) => thread);
  const prices = loadPriceList(archive);
  return new Map(
    slugs.map((slug) => {
      const own = unique(
        (byThread.get(slug) ?? []).flatMap(({ session, from }) => findSlot(slots, session, from) ?? []),
      );
      const spends = own.flatMap((slot) => slot.spends);
      return [slug, { minutes: countMinutes(own.flatMap(({ times }) => times)), cost: addUp(spends, prices) }];
    }),
  );
}

/** The slots of each session, with their requests. */
function readSlots(archive: Archive, sessions: number[]): Map<number, MeasuredSlot[]> {
  const slots = new Map<number, MeasuredSlot[]>();
  for (const { session, from, to } of listSlotPeriods(archive, sessions))
    remember(slots, session, () => []).push({ from, to, spends: [], times: [] });
  for (const spend of listSpend(archive, EVERYTHING, sessions)) {
    // A quarter of an hour without an entry, as when only a subagent worked, counts with the entry before it.
    findLatestSlot(slots, spend.session, spend.time + QUARTER - 1)?.spends.push(spend);
  }
  return slots;
}

function findSlot(slots: Map<number, MeasuredSlot[]>, session: number, time: number): MeasuredSlot | undefined {
  const slot = findLatestSlot(slots, session, time);
  return slot && time < slot.to ? slot : undefined;
}

/** The last of the session's slots that has begun by this time. */
function findLatestSlot(slots: Map<number, MeasuredSlot[]>, session: number, time: number): MeasuredSlot | undefined {
  const own = slots.get(session) ?? [];
  return own[countLeading(own, ({ from }) => from <= time) - 1];
}
