import { sum } from "../../system/collections.ts";
import { joinFacts } from "../../text/layout.ts";
import { countOf } from "../../text/shorten.ts";
import type { Day } from "../overview.ts";
import { spellCost, spellMinutes } from "./figures.ts";

export function describeTotals(days: Day[], filters: string): string {
  return joinFacts([
    filters,
    `${spellMinutes(sum(days, ({ minutes }) => minutes))} on ${countOf(days.length, "day")}`,
    countOf(
      sum(days, ({ commits }) => commits.length),
      "commit",
    ),
    spellCost(days.flatMap(({ shares }) => shares)),
  ]);
}

export function describeMatches(days: Day[]): string {
  if (days.length === 0) return "No day fits the filter";
  const entries = sum(days, (day) => day.entries.length);
  const commits = sum(days, (day) => day.commits.length);
  return joinFacts([
    `Found on ${countOf(days.length, "day")}`,
    entries > 0 && countOf(entries, "entry", "entries"),
    commits > 0 && countOf(commits, "commit"),
  ]);
}

export function describeDay({ minutes, entries, commits, shares }: Day): string {
  return joinFacts([
    minutes > 0 && spellMinutes(minutes),
    countOf(entries.length, "entry", "entries"),
    commits.length > 0 && countOf(commits.length, "commit"),
    shares.length > 0 && spellCost(shares),
  ]);
}
