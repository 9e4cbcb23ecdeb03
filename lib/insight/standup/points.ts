import type { KnownCommit } from "../../archive/commits.ts";
import type { IndexedEntry } from "../../archive/entries.ts";
import { shortenHash } from "../../commits/describe.ts";
import type { Merge } from "../../commits/merges.ts";
import { readSquash } from "../../commits/squash.ts";
import { groupBy, unique } from "../../system/collections.ts";
import { formatDate } from "../../system/time.ts";
import { hasDelivered, promptsOf } from "../../threads/evidence.ts";
import { keyOfRequest, listNamedRequests } from "../../threads/git-facts.ts";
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
 * knows of them. A pull request that one of `commits` squashes or was merged by is a piece of work even if no session
 * shows it.
 */
export function choosePoints(
  entries: IndexedEntry[],
  around: IndexedEntry[],
  commits: KnownCommit[],
  merges: Merge[],
): { done: Point[]; more: number } {
  const starts = groupBy(entries, ({ from }) => from);
  const isWanted = ({ uid, from }: IndexedEntry): boolean => starts.get(from)?.some((own) => own.uid === uid) ?? false;
  // A thread may span several pull requests, so the pieces are found anew.
  const pieces = findGroups(around.map((entry) => ({ ...entry, thread: null }))).map((group) => group.entries);
  const label = entries[0]?.label ?? commits[0]?.project ?? "";
  const merged = listMerged(commits, merges);
  const keyOfPoint = ({ pullRequest }: Omit<WorkPoint, "weight">): string | null =>
    pullRequest && keyOfRequest(label, pullRequest);
  const delivered = new Set([
    ...merged.map(keyOfPoint),
    ...around.filter(isWanted).flatMap(({ facts }) => facts.pullRequests.map(({ url }) => keyOfRequest(label, url))),
  ]);
  const told = pieces.flatMap((whole) => {
    const own = whole.filter(isWanted);
    const last = own.at(-1);
    // A talk about a pull request that has its own point, such as a review, is part of that work.
    if (
      !last ||
      (own.every(isTalk) &&
        listNamedRequests(own.flatMap(promptsOf)[0] ?? "").some((url) => delivered.has(keyOfRequest(label, url))))
    )
      return [];
    const hashes = own.flatMap(({ facts }) => facts.commits.map(({ hash }) => hash));
    return tellPiece(own, whole).map((point) => {
      const brought = merged.find((other) => keyOfPoint(other) === keyOfPoint(point))?.commits ?? [];
      return { ...point, date: last.date, branch: last.branch, commits: unique([...hashes, ...brought]) };
    });
  });
  const shown = new Set([
    ...told.map(keyOfPoint),
    ...entries.flatMap(({ facts }) => facts.pullRequests.map(({ url }) => keyOfRequest(label, url))),
  ]);
  const untold = merged.filter((point) => !shown.has(keyOfPoint(point))).map((point) => ({ ...point, weight: 2 }));
  const [done, rest] = keepWeightiest([...told, ...untold], MAX_POINTS);
  return { done: done.map(({ weight, ...point }) => point), more: rest.length };
}

function isTalk(entry: IndexedEntry): boolean {
  return entry.source !== "user" && entry.facts.files.length === 0 && !hasDelivered(entry);
}

/** One point for each pull request of these commits. */
function listMerged(commits: KnownCommit[], merges: Merge[]): Point[] {
  const points = new Map<string, Point>();
  for (const { hash, subject, time } of commits) {
    const squash = readSquash(subject);
    const request = squash ?? merges.find((merge) => merge.commits.includes(hash));
    if (!request) continue;
    const { url, title } = request;
    const hashes = squash ? [] : [...(points.get(url)?.commits ?? []), shortenHash(hash)];
    points.set(url, { text: title, pullRequest: url, date: formatDate(time), branch: null, commits: hashes });
  }
  return [...points.values()];
}
