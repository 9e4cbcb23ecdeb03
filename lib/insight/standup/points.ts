import type { KnownCommit } from "../../archive/commits.ts";
import type { IndexedEntry } from "../../archive/entries.ts";
import { readSquash } from "../../commits/squash.ts";
import { formatDate } from "../../system/time.ts";
import { keyOf } from "../../threads/evidence.ts";
import { keyOfRequest } from "../../threads/git-facts.ts";
import { findGroups } from "../../threads/group.ts";
import { keepWeightiest, tellPiece, type WorkPoint } from "../../threads/points.ts";

const MAX_POINTS = 15;

export interface Point extends Omit<WorkPoint, "weight"> {
  date: string;
  branch: string | null;
  /** The hashes of the commits that it stands for. */
  commits: string[];
}

/**
 * A project's points, by piece of work. `around` holds its entries of the period and of the days near it, with what git
 * knows of them. A squash among `commits` is a piece of work even if no session shows it.
 */
export function choosePoints(
  entries: IndexedEntry[],
  around: IndexedEntry[],
  commits: KnownCommit[],
): { done: Point[]; more: number } {
  const wanted = new Set(entries.map(keyOf));
  // A thread may span several pull requests, so the pieces are found anew.
  const pieces = findGroups(around.map((entry) => ({ ...entry, thread: null }))).map((group) => group.entries);
  const told = pieces.flatMap((whole) => {
    const own = whole.filter((entry) => wanted.has(keyOf(entry)));
    const last = own.at(-1);
    if (!last) return [];
    const hashes = own.flatMap(({ facts }) => facts.commits.map(({ hash }) => hash));
    return tellPiece(own, whole).map((point) => ({ ...point, date: last.date, branch: last.branch, commits: hashes }));
  });
  const label = entries[0]?.label ?? commits[0]?.project ?? "";
  const shown = new Set(
    [
      ...told.flatMap(({ pullRequest }) => pullRequest ?? []),
      ...entries.flatMap(({ facts }) => facts.pullRequests.map(({ url }) => url)),
    ].map((url) => keyOfRequest(label, url)),
  );
  const merged = commits.flatMap(({ subject, time }) => {
    const squash = readSquash(subject);
    if (!squash || shown.has(keyOfRequest(label, squash.url))) return [];
    return {
      text: squash.title,
      pullRequest: squash.url,
      weight: 2,
      date: formatDate(time),
      branch: null,
      commits: [],
    };
  });
  const [done, rest] = keepWeightiest([...told, ...merged], MAX_POINTS);
  return { done: done.map(({ weight, ...point }) => point), more: rest.length };
}
