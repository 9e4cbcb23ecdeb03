import type { Thread } from "../archive/threads.ts";
import { unique } from "../system/collections.ts";
import { DAY } from "../system/time.ts";
import { termsOfText } from "../text/terms-of-text.ts";
import { goesBy } from "./names.ts";

/** The share of their words that two names must have in common. */
const ALIKE = 0.75;
const LONGEST_BREAK = 14 * DAY;

/** Threads of different repositories are never merged unasked, nor those that the user has split. */
export function mayMerge(one: Thread, other: Thread): boolean {
  const isApart = (a: Thread, b: Thread): boolean => a.apart.some((name) => goesBy(b, name));
  const sharesProject = one.projects.some((project) => other.projects.includes(project));
  return (
    one.slug !== other.slug &&
    one.isOurs &&
    other.isOurs &&
    sharesProject &&
    !isApart(one, other) &&
    !isApart(other, one)
  );
}

/**
 * Which threads, of those worked on since a time, repeat an earlier one. All that go into one thread come together, so
 * that its file is written once.
 */
export function planMerges(threads: Thread[], since: number): { into: string; from: string[] }[] {
  const kept: { whole: Thread; from: string[] }[] = [];
  for (const later of threads.toSorted((a, b) => a.first - b.first)) {
    const earlier = later.last < since ? undefined : kept.findLast(({ whole }) => areNearDuplicates(whole, later));
    if (earlier) {
      earlier.whole = absorb(earlier.whole, later);
      earlier.from.push(later.slug);
    } else kept.push({ whole: later, from: [] });
  }
  return kept.filter(({ from }) => from.length > 0).map(({ whole, from }) => ({ into: whole.slug, from }));
}

/** What a merge changes of the facts that decide the next one. */
function absorb(whole: Thread, part: Thread): Thread {
  return {
    ...whole,
    last: Math.max(whole.last, part.last),
    aliases: unique([...whole.aliases, ...part.aliases, part.name, part.slug]).filter((name) => name !== whole.name),
    projects: unique([...whole.projects, ...part.projects]),
    apart: unique([...whole.apart, ...part.apart]),
  };
}

function areNearDuplicates(one: Thread, other: Thread): boolean {
  if (one.first - other.last > LONGEST_BREAK || other.first - one.last > LONGEST_BREAK || !mayMerge(one, other))
    return false;
  const [these, those] = [termsOfText(one.name), termsOfText(other.name)];
  const common = these.filter((term) => those.includes(term)).length;
  return (
    (common >= 2 && common >= ALIKE * Math.max(these.length, those.length)) ||
    one.aliases.includes(other.name) ||
    other.aliases.includes(one.name)
  );
}
