import type { Account } from "../timeline/account.ts";
import { findCommitSection } from "../timeline/commit-section.ts";
import type { DayFile, PlacedEntry } from "../timeline/day-file.ts";
import { findRollup, removeRollup } from "../timeline/rollup.ts";
import { linesOf } from "../timeline/sections.ts";
import { isThreadLinks } from "../timeline/thread-links.ts";

/** Takes entries out of a day, and what tells of them: its cost, its links to threads, its summary and its commits. */
export function stripDay(day: DayFile, entries: PlacedEntry[], isKept: (account: Account) => boolean): void {
  const gone = new Set(entries.map(({ block }) => block));
  for (const section of day.sections)
    section.blocks = section.blocks.filter((block) => !gone.has(block) && !isThreadLinks(block));
  for (const find of [findRollup, findCommitSection]) {
    const account = find(day);
    if (account && !isKept(account)) removeRollup(day, account);
  }
  day.sections = day.sections.filter(({ period, blocks }) => !period || blocks.some(({ lines }) => lines[0]?.trim()));
  day.front = day.front.replace(/^api_cost:.*\r?\n/m, "");
}

/** Nothing is left but its title. */
export function isBare({ sections }: DayFile): boolean {
  return !sections.flatMap(linesOf).some((line) => line.trim() && !line.startsWith("# "));
}
