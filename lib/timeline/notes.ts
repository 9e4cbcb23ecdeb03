import { encodeTyped, type IndexedEntry } from "../archive/entries.ts";
import type { NoteDraft } from "../archive/notes.ts";
import { LINE_KINDS } from "../events/entry-facts.ts";
import { redact } from "../redact/redact.ts";
import { remember } from "../system/collections.ts";
import type { Period } from "../system/time.ts";
import { findCommitSection, findProjectOf } from "./commit-section.ts";
import { type DayBlock, type DayFile, isDayTitle, listEntries, tryReadingDayFile } from "./day-file.ts";
import type { Entry } from "./entry.ts";
import { findRollup } from "./rollup.ts";
import { cleanText } from "./show.ts";
import { isThreadLinks } from "./thread-links.ts";

const NO_PLACE = { project: null, branch: null, details: "", tags: "" };

/** All that a day file says, for the index. `repeatsEvents` tells the entries that add nothing to the archive. */
export function notesOfDay(day: DayFile, span: Period, repeatsEvents: (entry: Entry) => boolean): NoteDraft[] {
  const rollup = findRollup(day);
  const notes = listEntries(day).map((entry) => noteOfEntry(entry, repeatsEvents(entry)));
  // A rollup made without the model only lists the entries.
  if (rollup && (rollup.edited || rollup.stamp?.byModel)) {
    notes.push({ ...NO_PLACE, ...span, kind: "day", text: cleanText(rollup.lines) });
  }
  // Our own list of commits repeats the archive; once edited, each line is a note that is hidden with its project.
  const commits = findCommitSection(day);
  for (const line of commits?.stamp && commits.edited ? commits.lines.filter((each) => each.trim()) : [])
    notes.push({ ...NO_PLACE, ...span, kind: "note", project: findProjectOf(line), text: cleanText([line]) });
  for (const section of day.sections) {
    const generated = [rollup, commits?.stamp && commits].find((each) => each?.section === section);
    const title = generated || section.period ? [] : [section.heading ?? ""];
    for (const paragraph of splitParagraphs(section.blocks.slice(generated?.length))) {
      notes.push({ ...NO_PLACE, ...(section.period ?? span), kind: "note", text: cleanText([...title, ...paragraph]) });
    }
  }
  return notes;
}

function noteOfEntry(entry: Entry, repeatsEvents: boolean): NoteDraft {
  const { from, to, session, project, branch, facts } = entry;
  const lines = entry.details
    .filter(({ label, text }) => label !== "tags" && text)
    .map(({ label, text }) => (label && label !== "prompts" ? `${LINE_KINDS[label].label}: ${text}` : text));
  return {
    from,
    to,
    session,
    kind: repeatsEvents && facts.own.length === 0 ? "plain" : "entry",
    project,
    branch,
    text: entry.headline,
    details: redact(lines.join("\n")),
    tags: facts.tags.join(", "),
    typed: encodeTyped(entry),
  };
}

/** Until the first sync after an update has indexed their days anew, entries take their facts from the day files. */
export function completeEntries(entries: IndexedEntry[]): IndexedEntry[] {
  const days = new Map<string, DayFile | undefined>();
  return entries.map((entry) => {
    const day = entry.isOutdated && remember(days, entry.date, () => tryReadingDayFile(entry.date));
    const written = day && listEntries(day).find(({ session, from }) => session === entry.uid && from === entry.from);
    return written ? { ...entry, source: written.source, facts: written.facts } : entry;
  });
}

function splitParagraphs(blocks: DayBlock[]): string[][] {
  const paragraphs: string[][] = [[]];
  for (const { lines, entry } of blocks.filter((block) => !isThreadLinks(block))) {
    const [first = ""] = lines;
    if (entry || !first.trim() || isDayTitle(first)) paragraphs.push([]);
    else paragraphs.at(-1)?.push(...lines);
  }
  return paragraphs.filter((paragraph) => paragraph.length > 0);
}
