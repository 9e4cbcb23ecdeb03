import { findCommitSection } from "./commit-section.ts";
import type { DayFile } from "./day-file.ts";
import { isDayTitle } from "./day-file.ts";
import type { Entry } from "./entry.ts";
import type { GeneratedSection } from "./generated-section.ts";
import { findRollup, removeRollup } from "./rollup.ts";
import { linesOf } from "./sections.ts";
import { isThreadLinks } from "./thread-links.ts";

/** Takes entries out of a day, and what tells of them: its cost, its links to threads, its summary and its commits. */
export function stripDay(day: DayFile, entries: Entry[], isKept: (generated: GeneratedSection) => boolean): void {
  const gone = new Set(entries.map(({ block }) => block));
  for (const section of day.sections)
    section.blocks = section.blocks.filter((block) => !gone.has(block) && !isThreadLinks(block));
  for (const find of [findRollup, findCommitSection]) {
    const generated = find(day);
    if (generated && !isKept(generated)) removeRollup(day, generated);
  }
  day.sections = day.sections.filter(({ period, blocks }) => !period || blocks.some(({ lines }) => lines[0]?.trim()));
  day.front = day.front.replace(/^api_cost:.*\r?\n/m, "");
}

/** Nothing is left but its title. */
export function isBare({ sections }: DayFile): boolean {
  return !sections.flatMap(linesOf).some((line) => line.trim() && !isDayTitle(line));
}
