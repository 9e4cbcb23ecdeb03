import type { NoteDraft } from "../archive/notes.ts";
import { redact } from "../redact/redact.ts";
import type { Period } from "../system/time.ts";
import { unescapeInline } from "../text/markdown.ts";
import { findCommitSection } from "./commit-section.ts";
import { type DayBlock, type DayFile, listEntries, type PlacedEntry } from "./day-file.ts";
import { tagsOf } from "./entry.ts";
import { findRollup } from "./rollup.ts";
import { isThreadLinks } from "./thread-links.ts";

const NO_PLACE = { project: null, branch: null, details: "", tags: "" };

/** All that a day file says, for the index. `repeatsEvents` tells the entries that add nothing to the archive. */
export function notesOfDay(day: DayFile, span: Period, repeatsEvents: (entry: PlacedEntry) => boolean): NoteDraft[] {
  const rollup = findRollup(day);
  const notes = listEntries(day).map((entry) => noteOfEntry(entry, repeatsEvents(entry)));
  // A rollup made without the model only lists the entries.
  if (rollup && (rollup.edited || rollup.stamp?.byModel)) {
    notes.push({ ...NO_PLACE, ...span, kind: "day", text: cleanText(rollup.lines) });
  }
  // Our own list of commits repeats the archive; once edited it is a note like any other.
  const commits = findCommitSection(day);
  if (commits?.stamp && commits.edited)
    notes.push({ ...NO_PLACE, ...span, kind: "note", text: cleanText(commits.lines) });
  for (const section of day.sections) {
    const generated = [rollup, commits?.stamp && commits].find((each) => each?.section === section);
    const title = generated || section.period ? [] : [section.heading ?? ""];
    for (const paragraph of splitParagraphs(section.blocks.slice(generated?.length))) {
      notes.push({ ...NO_PLACE, ...(section.period ?? span), kind: "note", text: cleanText([...title, ...paragraph]) });
    }
  }
  return notes;
}

function noteOfEntry(entry: PlacedEntry, repeatsEvents: boolean): NoteDraft {
  const { from, to, session } = entry;
  const details = entry.details.filter(({ label, text }) => label !== "tags" && text);
  const isPlain = repeatsEvents && details.every(({ label }) => label);
  return {
    from,
    to,
    session,
    kind: isPlain ? "plain" : "entry",
    project: entry.project ? redact(entry.project) : null,
    branch: entry.branch ? redact(entry.branch) : null,
    text: redact(entry.headline),
    details: redact(
      details.map(({ label, text }) => (label && label !== "prompt" ? `${label}: ${text}` : text)).join("\n"),
    ),
    tags: redact(tagsOf(entry).join(", ")),
  };
}

function splitParagraphs(blocks: DayBlock[]): string[][] {
  const paragraphs: string[][] = [[]];
  for (const { lines, entry } of blocks.filter((block) => !isThreadLinks(block))) {
    const [first = ""] = lines;
    if (entry || !first.trim() || /^# \d{4}-/.test(first)) paragraphs.push([]);
    else paragraphs.at(-1)?.push(...lines);
  }
  return paragraphs.filter((paragraph) => paragraph.length > 0);
}

export function cleanText(lines: string[]): string {
  return redact(unescapeInline(lines.join("\n").replace(/^#+\s+|\*\*/gm, ""))).trim();
}
