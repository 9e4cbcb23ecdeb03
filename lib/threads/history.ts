import type { IndexedEntry } from "../archive/entries.ts";
import { findWork, listWorkBegunIn, outlineWorkSince } from "../archive/threads.ts";
import { listMerges } from "../commits/merges.ts";
import { DAY } from "../system/time.ts";
import { keyOf } from "./evidence.ts";
import { loadGitFacts } from "./git-facts.ts";
import type { History } from "./group.ts";
import type { ThreadStore } from "./thread-store.ts";

/** How much of the log is read at once. */
const PAGE = 7 * DAY;
/** How many of the latest entries stay in memory. An older one is read again when it is needed. */
const MAX_LOADED = 6000;

/** All that stays in memory of an entry. */
export type Member = Pick<IndexedEntry, "session" | "uid" | "from" | "thread">;

export type LogHistory = History<IndexedEntry, Member>;

/** Not what the user took out of a thread, nor a question about earlier work. */
export function isThreadable({ ledger }: ThreadStore, work: IndexedEntry): boolean {
  return !!work.thread || (work.source !== "recall" && (ledger.size === 0 || !ledger.has(keyOf(work))));
}

/** The entries that end after a time and may be grouped, with their facts from git. After `lastDate`, only those in threads. */
export function openHistory(threadStore: ThreadStore, since: number, lastDate: string): LogHistory {
  const { archive } = threadStore;
  const { period, labels } = outlineWorkSince(archive, since);
  const isWanted = (work: IndexedEntry): boolean =>
    work.to > since && (!!work.thread || work.date <= lastDate) && isThreadable(threadStore, work);
  const addGitFacts = loadGitFacts(archive, period, listMerges(archive, labels, period.from), () =>
    listWorkBegunIn(archive, period, "withRequests").filter(isWanted),
  );
  const loaded = new Map<string, IndexedEntry>();
  const idOf = ({ session, from }: Member): string => `${session} ${from}`;

  function* list(choice: "all" | "placed"): Generator<IndexedEntry> {
    for (let from = period.from; from < period.to; from += PAGE) {
      const page = listWorkBegunIn(archive, { from, to: from + PAGE }, choice).filter(isWanted);
      page.forEach(addGitFacts);
      for (const id of loaded.keys()) {
        if (loaded.size <= MAX_LOADED) break;
        loaded.delete(id);
      }
      if (choice === "all") for (const work of page) loaded.set(idOf(work), work);
      yield* page;
    }
  }

  return {
    listAll: () => list("all"),
    listPlaced: () => list("placed"),
    toMember: ({ session, uid, from, thread }) => ({ session, uid, from, thread }),
    load(members) {
      const entries = members.flatMap((member) => loaded.get(idOf(member)) ?? []);
      if (entries.length === members.length) return entries;
      const found = findWork(
        archive,
        members.map(({ uid, from }) => ({ session: uid, from })),
      );
      found.forEach(addGitFacts);
      return found;
    },
  };
}
