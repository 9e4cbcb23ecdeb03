import { positionOfRow } from "../archive/ids.ts";
import type { Outline } from "../archive/overview.ts";
import { groupBy } from "../system/collections.ts";
import { MINUTE } from "../system/time.ts";
import { shorten } from "../text/shorten.ts";
import { listLoggedDecisions } from "../timeline/decisions.ts";
import type { Decision, Entry } from "./overview.ts";

/** The log bounds the lines that it writes, but the user may have added any number, of any length. */
const MAX_ITEMS = 5;
const MAX_LENGTH = 300;

/** An entry as the archive has it, and as the page will. */
export interface ShownEntry {
  outline: Outline;
  entry: Entry;
}

/** All but its figures and decisions, which depend on other entries. */
export function describeEntry(outline: Outline, session: string): Entry {
  const { from, to, label, branch, headline, tags, thread, firstEvent, typed } = outline;
  return {
    start: minuteOfDay(from),
    length: (to - from) / MINUTE,
    project: label,
    branch,
    session,
    text: headline,
    tags,
    thread: thread ?? undefined,
    minutes: undefined,
    usd: undefined,
    message: firstEvent === null ? undefined : positionOfRow(firstEvent),
    asked: typed?.prompts?.slice(0, MAX_ITEMS).map(({ text }) => bound(text)),
    concluded: typed?.lastReply && bound(typed.lastReply.join(" ")),
    decisions: undefined,
    files: typed?.files?.slice(0, MAX_ITEMS),
    pullRequests: typed?.pullRequests,
  };
}

export function addDecisions(entries: ShownEntry[]): void {
  const deciding = entries
    .filter(({ outline }) => outline.typed?.decisions)
    .map(({ outline: { repository, typed }, entry }) => ({
      repository,
      facts: { decisions: typed?.decisions ?? [] },
      entry,
    }));
  for (const [entry, own] of groupBy(listLoggedDecisions(deciding), (decision) => decision.entry.entry)) {
    entry.decisions = own.map(
      ({ text, why, over, overruledBy }): Decision => ({
        text: bound(text),
        why: bound(why) || undefined,
        over: bound(over) || undefined,
        isOverruled: overruledBy && true,
      }),
    );
  }
}

export function minuteOfDay(time: number): number {
  const date = new Date(time);
  return date.getHours() * 60 + date.getMinutes();
}

function bound(text: string): string {
  return text.length > MAX_LENGTH ? shorten(text, MAX_LENGTH) : text;
}
