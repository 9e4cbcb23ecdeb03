import { best, remember } from "../system/collections.ts";
import { DAY } from "../system/time.ts";
import { termsOfText } from "../text/terms-of-text.ts";
import { setsTopic } from "../turns/asks.ts";
import { bondsOf, filesOf, hasDelivered, isOnOwnBranch, promptsOf, type Work } from "./evidence.ts";

/** Files in common say nothing this long after the work began, so a chore that recurs cannot keep a group growing. */
const FILES_BIND_FOR = 7 * DAY;
/** Of an entry's files. A group that has touched very many must share more. */
const SHARED_FILES = 0.5;
/** Of the words of a new prompt, how many the work so far must hold for it to be the same work. */
const SAME_TOPIC = 0.3;

/** Entries that hard evidence says are one piece of work. */
export interface Group<Entry extends Work> {
  /** The thread that some of them are in already. */
  thread: string | null;
  entries: Entry[];
  files: Set<string>;
  /** It has a branch or a pull request, so other work does not join it by files alone. */
  isBound: boolean;
}

/**
 * Goes through the entries in time order and puts each with the work that it continues: that of its branch, ticket or
 * pull request, else of its session or the one it was forked from, else with the same files.
 */
export function findGroups<Entry extends Work>(entries: Entry[]): Group<Entry>[] {
  const groups: Group<Entry>[] = [];
  const byThread = new Map<string, Group<Entry>>();
  const byBond = new Map<string, Group<Entry>>();
  const bySession = new Map<number, Group<Entry>>();
  const byFile = new Map<string, Group<Entry>>();
  const begin = (thread: string | null): Group<Entry> =>
    groups[groups.push({ thread, entries: [], files: new Set(), isBound: false }) - 1] as Group<Entry>;

  const choose = (entry: Entry): Group<Entry> => {
    const { thread } = entry;
    if (thread) return remember(byThread, thread, () => begin(thread));
    const bonds = bondsOf(entry);
    const bound = bonds.flatMap((bond) => byBond.get(bond) ?? [])[0];
    if (bound) return bound;
    const earlier = bySession.get(entry.session) ?? bySession.get(entry.forkedFrom ?? -1);
    const goesOn = earlier && continues(earlier, entry) ? earlier : undefined;
    // Work often begins on the trunk and gets its branch later, and a branch may be renamed before its first commit.
    if (bonds.length > 0)
      return goesOn && !(goesOn.isBound && goesOn.entries.some(hasDelivered)) ? goesOn : begin(null);
    return goesOn ?? findByFiles(byFile, entry) ?? begin(null);
  };

  // An entry that turns up late may be older than all the others in its thread.
  for (const entry of entries.filter(({ thread }) => thread).reverse())
    for (const bond of bondsOf(entry)) byBond.set(bond, choose(entry));
  for (const entry of entries) {
    const group = choose(entry);
    group.entries.push(entry);
    bySession.set(entry.session, group);
    for (const bond of bondsOf(entry)) {
      byBond.set(bond, group);
      group.isBound = true;
    }
    for (const file of filesOf(entry)) {
      byFile.set(file, group);
      group.files.add(file);
    }
  }
  return groups;
}

/**
 * A session stays on its topic until a prompt about something else leads to other files, or follows a commit or a pull
 * request. What it commits on the trunk after it has left a branch is other work, and so is a release:
 * a further commit that touches only such files as the manifest and the changelog.
 */
function continues({ entries, files: touched }: Group<Work>, entry: Work): boolean {
  const last = entries.at(-1) as Work;
  if (last.repository !== entry.repository) return false;
  const files = filesOf(entry);
  if (entry.facts.commits.length > 0 && !isOnOwnBranch(entry)) {
    const isChore = entry.facts.files.length > 0 && files.length === 0;
    if (entries.some(isOnOwnBranch) || (isChore && touched.size > 0 && entries.some(hasDelivered))) return false;
  }
  if (files.some((file) => touched.has(file))) return true;
  const asked = promptsOf(entry).filter(setsTopic);
  if (asked.length === 0) return true;
  if (!entries.some(hasDelivered) && (files.length === 0 || touched.size === 0)) return true;
  const known = new Set(termsOfText(entries.slice(-8).flatMap(wordingOf).join(" ")));
  const terms = termsOfText(asked.join(" "));
  return terms.filter((term) => known.has(term)).length >= terms.length * SAME_TOPIC;
}

function wordingOf(work: Work): string[] {
  const { files, commits } = work.facts;
  return [work.headline, ...promptsOf(work), ...files, ...commits.map(({ subject }) => subject)];
}

function findByFiles<Entry extends Work>(byFile: Map<string, Group<Entry>>, entry: Work): Group<Entry> | undefined {
  const files = filesOf(entry);
  const shareOf = (group: Group<Entry>): number =>
    files.filter((file) => group.files.has(file)).length / Math.max(files.length, group.files.size / 2);
  const recent = files
    .flatMap((file) => byFile.get(file) ?? [])
    .filter(({ entries, isBound }) => !isBound && entry.from - (entries[0]?.from ?? 0) < FILES_BIND_FOR);
  const closest = best(recent, shareOf);
  return closest && shareOf(closest) >= SHARED_FILES ? closest : undefined;
}
