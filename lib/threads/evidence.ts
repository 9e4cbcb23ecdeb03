import type { IndexedEntry } from "../archive/entries.ts";
import type { EntryContent } from "../events/entry-facts.ts";
import { isTopicBranch } from "../projects/branches.ts";
import { entryKey } from "../timeline/entry.ts";

/** Files that any piece of work may touch. */
const HUB_FILE =
  /(?:^|\/)(?:readme|changelog|claude|agents|todo|makefile|package|package-lock|tsconfig|cargo|pyproject|go|\.gitignore)(?:\.\w+)?$|\.lock$/i;
/** At the start of a branch's name, such as `ENG-123`. In lower case only the number's length tells it from `node-20`. */
const TICKET = /^(?:[A-Z]{2,10}-\d+|[a-z]{2,10}-(?!20\d\d\b)\d{4,6})(?=[-_]|$)/;

/** What grouping and naming need to know of an entry. */
export interface Work
  extends EntryContent,
    Pick<IndexedEntry, "from" | "to" | "session" | "forkedFrom" | "repository" | "thread"> {}

/** What an entry has in common with others of the same work beyond doubt: its own branch, a ticket or a pull request. */
export function bondsOf(work: Work): string[] {
  const names = isOnOwnBranch(work) ? [work.branch, splitBranch(work).ticket] : [];
  return [...names, ...work.facts.pullRequests.map(({ url }) => url)].flatMap((name) =>
    name ? `${work.repository} ${name}` : [],
  );
}

export function isOnOwnBranch({ branch }: Work): boolean {
  return isTopicBranch(branch ?? "");
}

/** `ana/ENG-12-round-tax` has the ticket `ENG-12` and the words `round` and `tax`. */
export function splitBranch({ branch }: Work): { ticket?: string; words: string[] } {
  const name = branch?.replace(/^.*\//, "") ?? "";
  return { ticket: name.match(TICKET)?.[0].toUpperCase(), words: name.replace(TICKET, "").match(/[^-_]+/g) ?? [] };
}

export function filesOf(work: Work): string[] {
  return work.facts.files.filter((path) => !HUB_FILE.test(path)).map((path) => `${work.repository} ${path}`);
}

export function promptsOf({ facts }: Work): string[] {
  return facts.prompts.map(({ text }) => text);
}

export function hasDelivered({ facts }: Work): boolean {
  return facts.commits.length + facts.pullRequests.length > 0;
}

export function keyOf({ uid, from }: Pick<IndexedEntry, "uid" | "from">): string {
  return entryKey(uid, from);
}
