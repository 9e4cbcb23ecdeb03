import type { IndexedEntry } from "../archive/entries.ts";
import { tellsWhatWasDone } from "../events/entry-facts.ts";
import { best, groupBy } from "../system/collections.ts";
import { STAND_INS } from "./entry.ts";

/** Each session's entries whose headlines say what was done. If none does, the one that says best what it was about. */
export function keepTelling(entries: IndexedEntry[]): IndexedEntry[] {
  return [...groupBy(entries, ({ session }) => session).values()].flatMap(keepTellingOfSession);
}

function keepTellingOfSession(entries: IndexedEntry[]): IndexedEntry[] {
  const telling = entries.filter((entry) => tellsWhatWasDone(entry) && !isToldByAnother(entry, entries));
  if (telling.length > 0) return telling;
  const standIn = best(entries, ({ source, headline }) => (source === "prompt" ? headline.length : 0));
  if (standIn?.source !== "prompt") return standIn ? [standIn] : [];
  return [{ ...standIn, headline: standIn.headline.replace(STAND_INS.prompt, "Worked on: ") }];
}

/** Whether the entry is plain, and one of the others has the summary that it shares. */
function isToldByAnother({ source, span }: IndexedEntry, others: IndexedEntry[]): boolean {
  if (!span || source === "model" || source === "user") return false;
  return others.some((other) => other.source === "model" && other.span?.from === span.from);
}
