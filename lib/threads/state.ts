import type { Work } from "../archive/threads.ts";
import { unique } from "../system/collections.ts";
import { shortHash } from "../system/hash.ts";
import { bulletList, escapeInline } from "../text/markdown.ts";
import { readLabelled } from "../timeline/headlines.ts";

const MAX_COMMITS = 5;

/** The model's summary of a thread. */
export interface StateReport {
  state: string;
  decisions: { decision: string; reversed?: string }[];
  open: string[];
}

export function hashWork(entries: Work[]): string {
  return shortHash(entries.map(({ headline, details }) => headline + details).join());
}

/** Commits and pull requests always come from the entries; the words come from the report, if there is one. */
export function formatState(entries: Work[], report?: StateReport): string[] {
  const last = entries.at(-1) as Work;
  const latest = entries.findLast(({ headline }) => !headline.startsWith("Working on: ")) ?? last;
  const linesOf = (label: string): string[] => unique(entries.flatMap((entry) => readLabelled(entry, label)));
  const decisions = report?.decisions.map(({ decision, reversed }) =>
    reversed ? `~~${escapeInline(decision)}~~ Reversed: ${escapeInline(reversed)}` : escapeInline(decision),
  );
  const open = report?.open ?? readLabelled(last, "failing").map((command) => `${command} was failing`);
  return [
    `**As of ${last.date}:** ${escapeInline(report?.state ?? latest.headline)}`,
    ...bulletList("Decisions", decisions ?? []),
    ...bulletList("Open", open.map(escapeInline)),
    ...bulletList("Pull requests", linesOf("pull request").map(escapeInline)),
    ...bulletList("Latest commits", linesOf("commit").slice(-MAX_COMMITS).map(escapeInline)),
  ];
}
