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
/** How many of a group's last entries tell what it is about. */
const TOPIC_ENTRIES = 8;

/** Entries that hard evidence says are one piece of work. */
export interface Group<Member> {
  /** The thread that some of them are in already. */
  thread: string | null;
  entries: Member[];
  /** When its first entry began. */
  from: number;
  /** That of its last entry. */
  repository: string;
  files: Set<string>;
  /** It has a branch or a pull request, so other work does not join it by files alone. */
  isBound: boolean;
  hasOwnBranch: boolean;
  hasDelivered: boolean;
}

/** Entries in time order, which need not all be in memory. A group holds only the `Member` that stands for each. */
export interface History<Entry extends Work, Member> {
  listAll(): Iterable<Entry>;
  /** Those that are in a thread. */
  listPlaced(): Iterable<Entry>;
  toMember(entry: Entry): Member;
  load(members: Member[]): Entry[];
}

export function findGroups<Entry extends Work>(entries: Entry[]): Group<Entry>[] {
  return groupHistory({
    listAll: () => entries,
    listPlaced: () => entries.filter(({ thread }) => thread),
    toMember: (entry) => entry,
    load: (members) => members,
  });
}

/**
 * Goes through the entries in time order and puts each with the work that it continues: that of its branch, ticket or
 * pull request, else of its session or the one it was forked from, else with the same files.
 */
export function groupHistory<Entry extends Work, Member>(history: History<Entry, Member>): Group<Member>[] {
  const groups: Group<Member>[] = [];
  const byThread = new Map<string, Group<Member>>();
  const byBond = new Map<string, Group<Member>>();
  const bySession = new Map<number, Group<Member>>();
  const byFile = new Map<string, Group<Member>>();
  const begin = ({ thread, from, repository }: Entry): Group<Member> => {
    const flags = { isBound: false, hasOwnBranch: false, hasDelivered: false };
    return groups[
      groups.push({ thread, entries: [], from, repository, files: new Set(), ...flags }) - 1
    ] as Group<Member>;
  };

  const choose = (entry: Entry, bonds: string[], files: string[]): Group<Member> => {
    if (entry.thread) return remember(byThread, entry.thread, () => begin(entry));
    const bound = bonds.flatMap((bond) => byBond.get(bond) ?? [])[0];
    if (bound) return bound;
    const earlier = bySession.get(entry.session) ?? bySession.get(entry.forkedFrom ?? -1);
    const goesOn = earlier && continues(earlier, entry, files, history.load) ? earlier : undefined;
    // Work often begins on the trunk and gets its branch later, and a branch may be renamed before its first commit.
    if (bonds.length > 0) return goesOn && !(goesOn.isBound && goesOn.hasDelivered) ? goesOn : begin(entry);
    return goesOn ?? findByFiles(byFile, entry, files) ?? begin(entry);
  };

  // An entry that turns up late may be older than all the others in its thread.
  for (const entry of history.listPlaced())
    for (const bond of bondsOf(entry)) remember(byBond, bond, () => choose(entry, [], []));
  for (const entry of history.listAll()) {
    const [bonds, files] = [bondsOf(entry), filesOf(entry)];
    const group = choose(entry, bonds, files);
    group.entries.push(history.toMember(entry));
    group.from = Math.min(group.from, entry.from);
    group.repository = entry.repository;
    group.isBound ||= bonds.length > 0;
    group.hasOwnBranch ||= isOnOwnBranch(entry);
    group.hasDelivered ||= hasDelivered(entry);
    bySession.set(entry.session, group);
    for (const bond of bonds) byBond.set(bond, group);
    for (const file of files) {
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
function continues<Member>(
  group: Group<Member>,
  entry: Work,
  files: string[],
  load: (members: Member[]) => Work[],
): boolean {
  if (group.repository !== entry.repository) return false;
  const touched = group.files;
  if (entry.facts.commits.length > 0 && !isOnOwnBranch(entry)) {
    const isChore = entry.facts.files.length > 0 && files.length === 0;
    if (group.hasOwnBranch || (isChore && touched.size > 0 && group.hasDelivered)) return false;
  }
  if (files.some((file) => touched.has(file))) return true;
  const asked = promptsOf(entry).filter(setsTopic);
  if (asked.length === 0) return true;
  if (!group.hasDelivered && (files.length === 0 || touched.size === 0)) return true;
  const known = new Set(termsOfText(load(group.entries.slice(-TOPIC_ENTRIES)).flatMap(wordingOf).join(" ")));
  const terms = termsOfText(asked.join(" "));
  return terms.filter((term) => known.has(term)).length >= terms.length * SAME_TOPIC;
}

function wordingOf(work: Work): string[] {
  const { files, commits } = work.facts;
  return [work.headline, ...promptsOf(work), ...files, ...commits.map(({ subject }) => subject)];
}

function findByFiles<Member>(
  byFile: Map<string, Group<Member>>,
  entry: Work,
  files: string[],
): Group<Member> | undefined {
  const shareOf = (group: Group<Member>): number =>
    files.filter((file) => group.files.has(file)).length / Math.max(files.length, group.files.size / 2);
  const recent = files
    .flatMap((file) => byFile.get(file) ?? [])
    .filter(({ from, isBound }) => !isBound && entry.from - from < FILES_BIND_FOR);
  const closest = best(recent, shareOf);
  return closest && shareOf(closest) >= SHARED_FILES ? closest : undefined;
}
