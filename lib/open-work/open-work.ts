import type { Archive } from "../archive/archive.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import { findSlot, type Slot } from "../archive/slots.ts";
import { unique } from "../system/collections.ts";
import { codeSpan } from "../text/markdown.ts";
import {
  findLooseEnds,
  findStillFailing,
  findStillOpenPoints,
  labelLooseEnd,
  type UnsettledSince,
} from "./loose-ends.ts";

/** Only the latest sessions are searched for what is open. */
const MAX_SESSIONS = 8;

type Work = Pick<IndexedEntry, "session" | "from" | "branch">;

/**
 * One line for each thing that these entries left open and that is still open. The agent's questions are left out,
 * because they are for the user and not for their team.
 */
export function listOpenWork(archive: Archive, entries: Work[]): string[] {
  const lines = listEndings(archive, entries).flatMap((slot) => {
    const { unfinished, failing } = findLooseEnds(archive, slot);
    return [
      ...(failing ? [`Failing: ${codeSpan(failing.command)}`] : []),
      ...unfinished.filter(({ kind }) => kind !== "question").map(labelLooseEnd),
    ];
  });
  return unique(lines);
}

/**
 * The commands that still fail. Only these and the open points are written to files, since the rest is soon out of
 * date.
 */
export function listStillFailing(archive: Archive, entries: Work[], unsettled?: UnsettledSince): string[] {
  return unique(
    listEndings(archive, entries).flatMap((slot) => findStillFailing(archive, slot, unsettled)?.command ?? []),
  );
}

/** What summaries say was left open, if no later work has closed it. */
export function listStillOpenPoints(archive: Archive, entries: Work[]): string[] {
  return unique(listEndings(archive, entries).flatMap((slot) => findStillOpenPoints(archive, slot)));
}

/** The last slot of each session on each branch, the latest first. */
function listEndings(archive: Archive, entries: Work[]): Slot[] {
  const inOrder = entries.toSorted((a, b) => a.from - b.from);
  const endings = new Map(inOrder.map((entry) => [`${entry.session} ${entry.branch}`, entry]));
  return [...endings.values()]
    .sort((a, b) => b.from - a.from)
    .slice(0, MAX_SESSIONS)
    .flatMap((entry) => findSlot(archive, entry) ?? []);
}
