import type { Archive } from "../archive/archive.ts";
import { type KnownCommit, listOtherCommits, listOtherCommitsOn } from "../archive/commits.ts";
import { findDay, findLatestLoggedDay } from "../archive/days.ts";
import { NO_SESSION, sessionOfRow } from "../archive/ids.ts";
import { listFileNotes, listNotes } from "../archive/notes.ts";
import { isEverything, type Scope } from "../archive/scope.ts";
import { findSession } from "../archive/sessions.ts";
import { describeCommit } from "../commits/describe.ts";
import { readPeriod } from "../recall/dates.ts";
import { redact } from "../redact/redact.ts";
import { UsageError } from "../system/errors.ts";
import { findOnlyDate, formatDate, toIso } from "../system/time.ts";
import { renderMarkdown } from "../text/render-markdown.ts";
import { COMMITS_HEADING, findCommitSection, formatCommitLine } from "../timeline/commit-section.ts";
import {
  type DayFile,
  dayFileName,
  dayFilePath,
  listEntries,
  type PlacedEntry,
  readDayFile,
} from "../timeline/day-file.ts";
import { tagsOf, textsOf } from "../timeline/entry.ts";
import { formatWithoutMarkers } from "../timeline/marker.ts";
import { cleanText } from "../timeline/notes.ts";
import { findRollup } from "../timeline/rollup.ts";
import { linesOf } from "../timeline/sections.ts";
import { periodOfDay } from "../timeline/zone.ts";
import { FILTERS, readScope } from "./filters.ts";
import { defineOperation, optionalWords } from "./operation.ts";

export default defineOperation({
  input: {
    date: optionalWords("date", 'such as 2027-01-02 or "last Tuesday"; today if left out'),
    project: FILTERS.project,
    session: FILTERS.session,
  },
  examples: ["day", "day yesterday --project acme-api"],
  async run({ date: phrase, ...filters }, caller) {
    const date = phrase === undefined ? formatDate(Date.now()) : findOnlyDate(await readPeriod(phrase, "The day"));
    if (!date) throw new UsageError(`"${phrase}" is more than a day. \`ccrecall standup\` takes a period.`);
    const file = readDayFile(date, findDay(caller.archive, date)?.zone);
    const scope = await readScope(filters, caller);
    const isNarrowed = !isEverything(scope) || hidesSome(caller.archive, file);
    const commits = isNarrowed
      ? listOtherCommits(caller.archive, { ...scope, ...periodOfDay(file.zone, date) })
      : listOtherCommitsOn(caller.archive, date);
    if (isNarrowed) narrow(caller.archive, file, scope, commits);
    const rollup = findRollup(file);
    return {
      date,
      timezone: file.zone,
      path: file.original ? dayFilePath(date) : null,
      summary: rollup ? cleanText(rollup.lines) : null,
      entries: listEntries(file).map(describeEntry),
      commits: commits.map((commit) => describeCommit(caller.archive, commit)),
      markdown: redact(formatWithoutMarkers(file.sections.flatMap(linesOf))),
      latest: findLatestLoggedDay(caller.archive) ?? null,
    };
  },
  text({ date, markdown, latest }, style) {
    if (markdown) return renderMarkdown(markdown, style);
    const next = latest
      ? `The latest day with a log is ${latest}: \`ccrecall day ${latest}\`.`
      : "Run `ccrecall sync` to read your sessions.";
    return `Nothing is logged for ${date}${latest === date ? " that fits." : `. ${next}`}`;
  },
});

/** A day with a private project's work is shown without it, and without the summary and links that may tell of it. */
function hidesSome(archive: Archive, file: DayFile): boolean {
  if (!archive.isPartial) return false;
  const visible = listFileNotes(archive, dayFileName(file.date)).filter(
    ({ kind }) => kind === "entry" || kind === "plain",
  );
  return visible.length < listEntries(file).length || findCommitSection(file) !== undefined;
}

/** Leaves only the entries that are in scope, and these commits. */
function narrow(archive: Archive, file: DayFile, scope: Scope, commits: KnownCommit[]): void {
  const entries = listEntries(file);
  const span = {
    from: Math.min(...entries.map(({ from }) => from), Date.now()),
    to: Math.max(0, ...entries.map(({ to }) => to)),
  };
  const notes = listNotes(archive, { ...scope, ...span });
  const kept = entries.filter((entry) => {
    const session = findSession(archive, entry.session ?? "")?.id ?? NO_SESSION;
    return notes.some(
      (note) => note.from === entry.from && sessionOfRow(note.id) === session && note.project === entry.project,
    );
  });
  const slots = file.sections.flatMap((section) => {
    const blocks = kept.map(({ block }) => block).filter((block) => section.blocks.includes(block));
    return blocks.length > 0 ? [{ ...section, blocks: [{ lines: [""] }, ...blocks, { lines: [""] }] }] : [];
  });
  const lines = findCommitSection(file) ? commits.map((commit) => formatCommitLine(archive, commit, file.zone)) : [];
  const listed = lines.length > 0 ? [{ heading: COMMITS_HEADING, blocks: [{ lines: ["", ...lines, ""] }] }] : [];
  const sections = [...listed, ...slots];
  file.sections = sections.length > 0 ? [{ blocks: [{ lines: [`# ${file.date}`, ""] }] }, ...sections] : [];
}

function describeEntry(entry: PlacedEntry): object {
  return {
    time: toIso(entry.from),
    end: toIso(entry.to),
    session: entry.session ?? null,
    project: entry.project ?? null,
    branch: entry.branch ?? null,
    summary: entry.headline,
    summarised: entry.stamp?.byModel ?? false,
    prompts: textsOf(entry, "prompt").filter(Boolean),
    commits: textsOf(entry, "commit"),
    tags: tagsOf(entry),
  };
}
