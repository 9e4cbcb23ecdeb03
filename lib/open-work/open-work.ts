import type { Archive } from "../archive/archive.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import { findSlot } from "../archive/slots.ts";
import { unique } from "../system/collections.ts";
import { codeSpan } from "../text/markdown.ts";
import { findLooseEnds, findStillFailing, labelLooseEnd } from "./loose-ends.ts";

/** Only the latest sessions are searched for what is open. */
const MAX_SESSIONS = 8;

type Work = Pick<IndexedEntry, "session" | "from" | "branch">;

/** What the work of these entries left open and is open still, a line each. A question is for the user, not their team. */
export function listOpenWork(archive: Archive, entries: Work[]): string[] {
  const lines = listEndings(entries).flatMap((entry) => {
    const slot = findSlot(archive, entry);
    if (!slot) return [];
    const { unfinished, failing } = findLooseEnds(archive, slot);
    return [
      ...(failing ? [`Failing: ${codeSpan(failing.command)}`] : []),
      ...unfinished.filter(({ kind }) => kind !== "question").map(labelLooseEnd),
    ];
  });
  return unique(lines);
}

/** The commands that fail still. This is for text that is written to a file, where the rest would soon be out of date. */
export function listStillFailing(archive: Archive, entries: Work[]): string[] {
  const slots = listEndings(entries).flatMap((entry) => findSlot(archive, entry) ?? []);
  return unique(slots.flatMap((slot) => findStillFailing(archive, slot)?.command ?? []));
}

/** The last entry of each session on each branch, the latest first. */
function listEndings(entries: Work[]): Work[] {
  const inOrder = entries.toSorted((a, b) => a.from - b.from);
  const endings = new Map(inOrder.map((entry) => [`${entry.session} ${entry.branch}`, entry]));
  return [...endings.values()].sort((a, b) => b.from - a.from).slice(0, MAX_SESSIONS);
}
