import type { WorkEntry } from "../archive/activity.ts";
import { best, groupBy } from "../system/collections.ts";

/** How a plain entry begins when its slot came to no conclusion. */
const STOPGAP = /^(?:Working on: |Committed: |Work went on in the background\.$)/;

export interface Commit {
  hash: string;
  subject: string;
}

/** Each session's entries whose headlines say what was done. If none does, the one that says best what it was about. */
export function keepTelling(entries: WorkEntry[]): WorkEntry[] {
  return [...groupBy(entries, ({ session }) => session).values()].flatMap(keepTellingOfSession);
}

export function readCommits(entry: WorkEntry): Commit[] {
  return readLabelled(entry, "commit").map((line) => {
    const [, hash = "", subject = line] = line.match(/^`(\w+)`\s*(.*)/) ?? [];
    return { hash, subject };
  });
}

/** What an entry's lines with this label say. */
export function readLabelled({ details }: { details: string }, label: string): string[] {
  return details.split("\n").flatMap((line) => (line.startsWith(`${label}: `) ? [line.slice(label.length + 2)] : []));
}

function keepTellingOfSession(entries: WorkEntry[]): WorkEntry[] {
  const telling = entries.filter(({ kind, text }) => kind === "entry" || !STOPGAP.test(text));
  if (telling.length > 0) return telling;
  const stopgap =
    entries.findLast(({ text }) => text.startsWith("Committed")) ??
    best(entries, ({ text }) => (text.startsWith("Working") ? text.length : 0));
  return stopgap ? [{ ...stopgap, text: stopgap.text.replace(/^Working on/, "Worked on") }] : [];
}
