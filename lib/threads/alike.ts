import type { Thread } from "../archive/threads.ts";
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

export function areNearDuplicates(one: Thread, other: Thread): boolean {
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
