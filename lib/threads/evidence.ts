import type { IndexedEntry } from "../archive/entries.ts";
import { entryKey } from "../timeline/entry.ts";

const TRUNK =
  /^(?:main|master|trunk|dev|devel|develop|development|next|staging|prod|production|default|HEAD|release\b.*)$/;
/** Files that any piece of work may touch. */
const HUB_FILE =
  /(?:^|\/)(?:readme|changelog|claude|agents|todo|makefile|package|package-lock|tsconfig|cargo|pyproject|go|\.gitignore)(?:\.\w+)?$|\.lock$/i;

/** What an entry has in common with others of the same work beyond doubt: its own branch, or a pull request. */
export function bondsOf(work: IndexedEntry): string[] {
  const requests = work.facts.pullRequests.map(({ url }) => url);
  return isOnOwnBranch(work) ? [`${work.repository} ${work.branch}`, ...requests] : requests;
}

export function isOnOwnBranch({ branch }: IndexedEntry): boolean {
  return branch !== null && !TRUNK.test(branch);
}

export function filesOf(work: IndexedEntry): string[] {
  return work.facts.files.filter((path) => !HUB_FILE.test(path)).map((path) => `${work.repository} ${path}`);
}

export function promptsOf({ facts }: IndexedEntry): string[] {
  return facts.prompts.map(({ text }) => text);
}

export function keyOf({ uid, from }: Pick<IndexedEntry, "uid" | "from">): string {
  return entryKey(uid, from);
}
