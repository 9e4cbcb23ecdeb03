import type { IndexedEntry } from "../archive/entries.ts";
import { best, remember } from "../system/collections.ts";
import { DAY } from "../system/time.ts";
import { termsOfText } from "../text/terms-of-text.ts";
import { bondsOf, filesOf, isOnOwnBranch, promptsOf } from "./evidence.ts";

/** Files in common say nothing after this long. */
const FILES_BIND_FOR = 10 * DAY;
/** Of an entry's files. A group that has touched very many must share more. */
const SHARED_FILES = 0.5;
/** Of the words of a new prompt, how many the work so far must hold for it to be the same work. */
const SAME_TOPIC = 0.3;
/** "Now commit it" changes no topic. */
const FEWEST_TOPIC_WORDS = 4;

/** Entries that hard evidence says are one piece of work. */
export interface Group {
  /** The thread that some of them are in already. */
  thread: string | null;
  entries: IndexedEntry[];
  files: Set<string>;
}

/**
 * Goes through the entries in time order and puts each with the work that it continues: that of its branch or pull
 * request, else of its session or the one it was forked from, else with the same files.
 */
export function findGroups(entries: IndexedEntry[]): Group[] {
  const groups: Group[] = [];
  const byThread = new Map<string, Group>();
  const byBond = new Map<string, Group>();
  const bySession = new Map<number, Group>();
  const byFile = new Map<string, Group>();
  const begin = (thread: string | null): Group =>
    groups[groups.push({ thread, entries: [], files: new Set() }) - 1] as Group;

  const choose = (entry: IndexedEntry): Group => {
    const earlier = bySession.get(entry.session) ?? bySession.get(entry.forkedFrom ?? 0);
    const goesOn = earlier && continues(earlier, entry) ? earlier : undefined;
    const { thread } = entry;
    if (thread) return remember(byThread, thread, () => begin(thread));
    const bound = bondsOf(entry).flatMap((bond) => byBond.get(bond) ?? [])[0];
    if (bound) return bound;
    // Work often begins on the trunk and gets its branch later.
    if (isOnOwnBranch(entry)) return goesOn && !goesOn.entries.some(isOnOwnBranch) ? goesOn : begin(null);
    return goesOn ?? findByFiles(byFile, entry) ?? begin(null);
  };

  // An entry that turns up late may be older than all the others in its thread.
  for (const entry of entries.filter(({ thread }) => thread).reverse())
    for (const bond of bondsOf(entry)) byBond.set(bond, choose(entry));
  for (const entry of entries) {
    const group = choose(entry);
    group.entries.push(entry);
    bySession.set(entry.session, group);
    for (const bond of bondsOf(entry)) byBond.set(bond, group);
    for (const file of filesOf(entry)) {
      byFile.set(file, group);
      group.files.add(file);
    }
  }
  return groups;
}

/** A session stays on its topic until a prompt about something else leads to other files. */
function continues(group: Group, entry: IndexedEntry): boolean {
  const last = group.entries.at(-1) as IndexedEntry;
  if (last.repository !== entry.repository) return false;
  const files = filesOf(entry);
  if (files.length === 0 || group.files.size === 0 || files.some((file) => group.files.has(file))) return true;
  const asked = termsOfText(promptsOf(entry).join(" "));
  if (asked.length < FEWEST_TOPIC_WORDS) return true;
  const known = new Set(
    termsOfText(
      group.entries
        .slice(-8)
        .map(({ headline, details }) => `${headline} ${details}`)
        .join(" "),
    ),
  );
  return asked.filter((term) => known.has(term)).length >= asked.length * SAME_TOPIC;
}

function findByFiles(byFile: Map<string, Group>, entry: IndexedEntry): Group | undefined {
  const files = filesOf(entry);
  const shareOf = (group: Group): number =>
    files.filter((file) => group.files.has(file)).length / Math.max(files.length, group.files.size / 2);
  const recent = files
    .flatMap((file) => byFile.get(file) ?? [])
    .filter(({ entries }) => entry.from - (entries.at(-1)?.from ?? 0) < FILES_BIND_FOR);
  const closest = best(recent, shareOf);
  return closest && shareOf(closest) >= SHARED_FILES ? closest : undefined;
}
