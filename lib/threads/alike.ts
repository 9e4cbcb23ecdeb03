import type { Thread } from "../archive/threads.ts";
import { DAY } from "../system/time.ts";
import { termsOfText } from "../text/terms-of-text.ts";
import { goesBy } from "./names.ts";
import { mergeThreads } from "./rearrange.ts";
import type { ThreadStore } from "./thread-store.ts";

/** The share of their words that two names must have in common. */
const ALIKE = 0.75;
const LONGEST_BREAK = 14 * DAY;

/** The threads that are to become one, under the name of the first. */
type Group = [Thread, ...Thread[]];

/**
 * Merges each thread into the nearest one before it in the list that it `belongs` with. Threads of different
 * repositories are never merged unasked, nor those that the user has split. Each remaining file is written once.
 */
export function mergeWhere(
  threadStore: ThreadStore,
  threads: Thread[],
  belongs: (thread: Thread, group: Group) => boolean,
): void {
  const groups: Group[] = [];
  for (const thread of threads.filter(({ isOurs }) => isOurs)) {
    const group = groups.findLast((each) => mayJoin(thread, each) && belongs(thread, each));
    if (group) group.push(thread);
    else groups.push([thread]);
  }
  for (const [into = "", ...from] of groups.map((group) => group.map(({ slug }) => slug)))
    if (from.length > 0) mergeThreads(threadStore, from, into);
}

/** Whether a later thread has nearly the name of an earlier one, or one of its former names. */
export function repeats(later: Thread, group: Group): boolean {
  if (group.every(({ last }) => later.first - last > LONGEST_BREAK)) return false;
  const [first] = group;
  const [these, those] = [termsOfText(first.name), termsOfText(later.name)];
  const common = these.filter((term) => those.includes(term)).length;
  // Two releases or phases differ in little but their numbers.
  const numbersOf = (name: string): string => name.match(/\d+/g)?.join() ?? "";
  return (
    (numbersOf(first.name) === numbersOf(later.name) &&
      common >= 2 &&
      common >= ALIKE * Math.max(these.length, those.length)) ||
    later.aliases.includes(first.name) ||
    group.some(({ name, aliases }) => aliases.includes(later.name) || (name === later.name && name !== first.name))
  );
}

function mayJoin(thread: Thread, group: Group): boolean {
  const isApart = (one: Thread, other: Thread): boolean => one.apart.some((name) => goesBy(other, name));
  return (
    group.some(({ projects }) => projects.some((project) => thread.projects.includes(project))) &&
    !group.some((member) => isApart(member, thread) || isApart(thread, member))
  );
}
