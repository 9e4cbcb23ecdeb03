import type { Archive } from "../archive/archive.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import { LINE_KINDS } from "../events/entry-facts.ts";
import { listStillFailing, listStillOpenPoints } from "../open-work/open-work.ts";
import { unique } from "../system/collections.ts";
import { shortHash } from "../system/hash.ts";
import { bulletList, codeSpan, escapeInline } from "../text/markdown.ts";
import { listLoggedDecisions } from "../timeline/decisions.ts";

const MAX_COMMITS = 5;

/** The model's summary of a thread. */
export interface StateReport {
  state: string;
  decisions: { decision: string; reversed?: string }[];
  open: string[];
}

export function hashWork(entries: IndexedEntry[]): string {
  return shortHash(entries.map(({ headline, details }) => headline + details).join());
}

/** Commits and pull requests always come from the entries, and so do decisions if they hold any. The rest is the report's. */
export function formatState(archive: Archive, entries: IndexedEntry[], report?: StateReport): string[] {
  const last = entries.at(-1) as IndexedEntry;
  const latest = entries.findLast(({ source }) => source !== "prompt") ?? last;
  const requests = unique(entries.flatMap(({ facts }) => LINE_KINDS.pullRequests.write(facts.pullRequests)));
  const commits = unique(entries.flatMap(({ facts }) => LINE_KINDS.commits.write(facts.commits)));
  const logged = listLoggedDecisions(entries).map(({ text, why, overruledBy }) => ({
    decision: why ? `${text} (${why})` : text,
    reversed: overruledBy?.text,
  }));
  const decisions = (logged.length > 0 ? logged : report?.decisions)?.map(({ decision, reversed }) =>
    reversed ? `~~${escapeInline(decision)}~~ Reversed: ${escapeInline(reversed)}` : escapeInline(decision),
  );
  const open = report?.open ?? [
    ...listStillOpenPoints(archive, entries),
    ...listStillFailing(archive, entries).map((command) => `${codeSpan(command)} was failing`),
  ];
  return [
    `**As of ${last.date}:** ${escapeInline(report?.state ?? latest.headline)}`,
    ...bulletList("Decisions", decisions ?? []),
    ...bulletList("Open", open.map(escapeInline)),
    ...bulletList("Pull requests", requests),
    ...bulletList("Latest commits", commits.slice(-MAX_COMMITS)),
  ];
}
