import type { Thread } from "../archive/threads.ts";
import { DAY } from "../system/time.ts";
import { termsOfText } from "../text/terms-of-text.ts";
import { goesBy } from "./names.ts";

/** The share of their words that two names must have in common. */
const ALIKE = 0.75;
const LONGEST_BREAK = 14 * DAY;

interface NameParts {
  terms: string[];
  numbers: string;
}

/** Each thread is compared with many, so its name is taken apart only once. */
const nameParts = new WeakMap<ThreadOutline, NameParts>();

/** What decides whether two threads are merged. */
export type ThreadOutline = Pick<
  Thread,
  "slug" | "name" | "aliases" | "projects" | "apart" | "first" | "last" | "isOurs"
>;

/** The threads that are to become one, under the name of the first. */
export type Group<Item = ThreadOutline> = [Item, ...Item[]];

/**
 * Puts each thread with the nearest one before it in the list that it `belongs` with. Threads of different
 * repositories are never merged unasked, nor those that the user has split.
 */
export function groupAlike<Item extends ThreadOutline>(
  threads: Item[],
  belongs: (thread: Item, group: Group<Item>) => boolean,
): Group<Item>[] {
  const groups: Group<Item>[] = [];
  for (const thread of threads.filter(({ isOurs }) => isOurs)) {
    const group = groups.findLast((each) => belongs(thread, each) && mayJoin(thread, each));
    if (group) group.push(thread);
    else groups.push([thread]);
  }
  return groups;
}

/** Whether a later thread has nearly the name of an earlier one, or one of its former names. */
export function repeats(later: ThreadOutline, group: Group): boolean {
  if (!group.findLast(({ last }) => later.first - last <= LONGEST_BREAK)) return false;
  const [first] = group;
  return (
    haveAlikeNames(first, later) ||
    later.aliases.includes(first.name) ||
    group.some(({ name, aliases }) => aliases.includes(later.name) || (name === later.name && name !== first.name))
  );
}

function haveAlikeNames(one: ThreadOutline, other: ThreadOutline): boolean {
  const [these, those] = [readName(one), readName(other)];
  // Two releases or phases differ in little but their numbers.
  if (these.numbers !== those.numbers) return false;
  const common = these.terms.filter((term) => those.terms.includes(term)).length;
  return common >= 2 && common >= ALIKE * Math.max(these.terms.length, those.terms.length);
}

function readName(thread: ThreadOutline): NameParts {
  const { name } = thread;
  const parts = nameParts.get(thread) ?? { terms: termsOfText(name), numbers: name.match(/\d+/g)?.join() ?? "" };
  nameParts.set(thread, parts);
  return parts;
}

function mayJoin(thread: ThreadOutline, group: Group): boolean {
  const isApart = (one: ThreadOutline, other: ThreadOutline): boolean => one.apart.some((name) => goesBy(other, name));
  return (
    group.some(({ projects }) => projects.some((project) => thread.projects.includes(project))) &&
    !group.some((member) => isApart(member, thread) || isApart(thread, member))
  );
}
