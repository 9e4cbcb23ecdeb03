import type { Work } from "../archive/threads.ts";
import { entryKey } from "../timeline/entry.ts";
import { readLabelled } from "../timeline/headlines.ts";

const TRUNK =
  /^(?:main|master|trunk|dev|devel|develop|development|next|staging|prod|production|default|HEAD|release\b.*)$/;
/** Files that any piece of work may touch. */
const HUB_FILE =
  /(?:^|\/)(?:readme|changelog|claude|agents|todo|makefile|package|package-lock|tsconfig|cargo|pyproject|go|\.gitignore)(?:\.\w+)?$|\.lock$/i;

/** What an entry has in common with others of the same work beyond doubt: its own branch, or a pull request. */
export function bondsOf(work: Work): string[] {
  const requests = readLabelled(work, "pull request").map((line) => line.split(" ", 1)[0] ?? "");
  return isOnOwnBranch(work) ? [`${work.repository} ${work.branch}`, ...requests] : requests;
}

export function isOnOwnBranch({ branch }: Work): boolean {
  return branch !== null && !TRUNK.test(branch);
}

export function filesOf(work: Work): string[] {
  const paths = readLabelled(work, "files").flatMap((line) =>
    [...line.matchAll(/`([^`]+)`/g)].map(([, path = ""]) => path),
  );
  return paths.filter((path) => !HUB_FILE.test(path)).map((path) => `${work.repository} ${path}`);
}

export function promptsOf({ details }: Work): string[] {
  return details.split("\n").filter((line) => line && !/^(?:files|commit|pull request|failing): /.test(line));
}

export function keyOf({ uid, from }: Pick<Work, "uid" | "from">): string {
  return entryKey(uid, from);
}
