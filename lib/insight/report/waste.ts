import type { StoredEvent } from "../../archive/events.ts";
import { best, sum } from "../../system/collections.ts";
import { MINUTE } from "../../system/time.ts";
import { countOf, shorten } from "../../text/shorten.ts";
import type { Contradiction } from "./claims.ts";
import { errorLineOf, subjectOf } from "./errors.ts";
import type { Streak } from "./loops.ts";

/** A longer silence is more often a request for permission that nobody saw than a slow command. */
const LONGEST_STEP = 5 * MINUTE;
const SMALLEST_WASTE = MINUTE;
const SUBJECT_LENGTH = 70;

interface Waste {
  cause: string;
  duration: number;
  event: StoredEvent;
  quote: string;
}

/** The longest stretch of a session that went into a failing call, or into a turn whose result did not hold. */
export function findLargestWaste(events: StoredEvent[], streaks: Streak[], claims: Contradiction[]): Waste | undefined {
  const between = (from: StoredEvent, to: StoredEvent): number =>
    measureWork(events.slice(events.indexOf(from), events.indexOf(to) + 1));
  const wastes = [
    ...streaks.map(({ first, last, failures }) => ({
      cause: `${countOf(failures, "failure")} of ${shorten(subjectOf(first), SUBJECT_LENGTH)}`,
      duration: between(first, last),
      event: first,
      quote: errorLineOf(first),
    })),
    ...claims.map(({ request, claim, answer }) => ({
      cause: "a turn whose result did not hold",
      duration: between(request, claim),
      event: answer,
      quote: answer.text,
    })),
  ].filter(({ duration }) => duration >= SMALLEST_WASTE);
  return best(wastes, ({ duration }) => duration);
}

/** The time in which the agent worked, without any in which it waited for the user. */
export function measureWork(events: StoredEvent[]): number {
  return sum(events.entries(), ([index, { time, kind }]) => {
    const before = events[index - 1];
    if (!before || kind === "prompt" || before.outcome === "declined" || before.action === "plan") return 0;
    return time - before.time > LONGEST_STEP ? 0 : time - before.time;
  });
}
