import type { StoredEvent } from "../archive/events.ts";
import { tally, unique } from "../system/collections.ts";

export interface MadeCommit {
  hash: string | null;
  subject: string;
}

/** The replies that end a turn: the agent said this and then did nothing more until the user spoke. */
export function findConclusions(events: StoredEvent[]): StoredEvent[] {
  const own = events.filter(
    ({ subagent, kind }) => !subagent && (kind === "prompt" || kind === "reply" || kind === "tool"),
  );
  return own.filter((event, index) => event.kind === "reply" && (own[index + 1]?.kind ?? "prompt") === "prompt");
}

/** The files that were changed, the most often changed first. */
export function listEditedFiles(events: StoredEvent[]): string[] {
  const edits = events.filter(
    ({ action, outcome }) => action === "edit" && outcome !== "failed" && outcome !== "declined",
  );
  return tally(edits.flatMap(({ ref }) => ref ?? [])).map(([path]) => path);
}

export function listMadeCommits(events: StoredEvent[]): MadeCommit[] {
  return listMade(events, "commit").map(({ ref, text }) => ({ hash: ref, subject: text }));
}

/** The distinct commits or pull requests that the events made. */
export function listMade(events: StoredEvent[], kind: "commit" | "pull-request"): StoredEvent[] {
  const made = events.filter((event) => event.kind === kind);
  // An amended commit has a new hash and the same subject.
  const nameOf = ({ text, ref }: StoredEvent): string | null => (kind === "commit" ? text : ref);
  return unique(made.map(nameOf)).flatMap((name) => made.findLast((event) => nameOf(event) === name) ?? []);
}
