import type { StoredEvent } from "../../archive/events.ts";
import { groupBy } from "../../system/collections.ts";
import { subjectOf } from "./errors.ts";

/** One failure and a pass is ordinary work. */
const FEWEST_FAILURES = 2;

/** One command, or one tool on one file, that failed within a turn until it passed or was left. */
export interface Streak {
  first: StoredEvent;
  last: StoredEvent;
  failures: number;
  passed: boolean;
}

export function findStreaks(events: StoredEvent[]): Streak[] {
  const streaks: Streak[] = [];
  const open = new Map<string, Streak>();
  for (const own of groupBy(events, ({ subagent }) => subagent).values()) {
    open.clear();
    for (const event of own) {
      if (event.kind === "prompt") open.clear();
      if (event.outcome !== "failed" && (event.outcome !== "ok" || open.size === 0)) continue;
      const subject = subjectOf(event);
      const streak = open.get(subject);
      if (streak) extendStreak(streak, event);
      if (event.outcome === "ok") open.delete(subject);
      else if (!streak) {
        const begun = { first: event, last: event, failures: 1, passed: false };
        open.set(subject, begun);
        streaks.push(begun);
      }
    }
  }
  return streaks;
}

export function isLoop({ failures }: Streak): boolean {
  return failures >= FEWEST_FAILURES;
}

function extendStreak(streak: Streak, call: StoredEvent): void {
  streak.last = call;
  if (call.outcome === "ok") streak.passed = true;
  else streak.failures++;
}
