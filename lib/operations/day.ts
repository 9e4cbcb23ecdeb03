import type { Archive } from "../archive/archive.ts";
import { type KnownCommit, listOtherCommits, listOtherCommitsOn } from "../archive/commits.ts";
import { findDay, findLatestLoggedDay } from "../archive/days.ts";
import { NO_SESSION, sessionOfRow } from "../archive/ids.ts";
import { listNotes } from "../archive/notes.ts";
import { isEverything, type Scope } from "../archive/scope.ts";
import { findSession } from "../archive/sessions.ts";
import { describeCommit } from "../commits/describe.ts";
import { readPeriod } from "../recall/dates.ts";
import { UsageError } from "../system/errors.ts";
import { findOnlyDate, formatDate, toIso } from "../system/time.ts";
import { codeSpan } from "../text/markdown.ts";
import { renderMarkdown } from "../text/render-markdown.ts";
import { findCommitSection, findProjectOf, formatCommitLine } from "../timeline/commit-section.ts";
import { type DayFile, dayFilePath, listEntries, readDayFile } from "../timeline/day-file.ts";
import type { Entry } from "../timeline/entry.ts";
import { findRollup } from "../timeline/rollup.ts";
import { linesOf } from "../timeline/sections.ts";
import { cleanText, showMarkdown } from "../timeline/show.ts";
import { isBare, stripDay } from "../timeline/strip-day.ts";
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
    const isFiltered = !isEverything(scope);
    const commits = isFiltered
      ? listOtherCommits(caller.archive, { ...scope, ...periodOfDay(file.zone, date) })
      : listOtherCommitsOn(caller.archive, date);
    if (isFiltered || caller.archive.isPartial) narrow(caller.archive, file, scope, commits);
    const rollup = findRollup(file);
    return {
      date,
      timezone: file.zone,
      path: file.original ? dayFilePath(date) : null,
      summary: rollup ? cleanText(rollup.lines) : null,
      entries: listEntries(file).map(describeEntry),
      commits: commits.map((commit) => describeCommit(caller.archive, commit)),
      markdown: showMarkdown(file.sections.flatMap(linesOf)),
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

/**
 * Takes out the entries that are hidden or out of scope, and what may tell of them, and lists only these commits. The
 * user's own notes belong to no project or session, so only a filter leaves them out.
 */
function narrow(archive: Archive, file: DayFile, scope: Scope, commits: KnownCommit[]): void {
  const entries = listEntries(file);
  const span = {
    from: Math.min(...entries.map(({ from }) => from), Date.now()),
    to: Math.max(0, ...entries.map(({ to }) => to)),
  };
  const notes = listNotes(archive, { ...scope, ...span });
  const gone = entries.filter((entry) => {
    const session = findSession(archive, entry.session ?? "")?.id ?? NO_SESSION;
    return !notes.some(
      (note) => note.from === entry.from && sessionOfRow(note.id) === session && note.project === entry.project,
    );
  });
  const list = findCommitSection(file);
  const isFiltered = !isEverything(scope);
  const remarks = list && !isFiltered ? list.lines.filter((line) => line.trim() && !findProjectOf(line)) : [];
  const lines = [...commits.map((commit) => formatCommitLine(archive, commit, file.zone)), ...remarks];
  if (isFiltered) {
    const blank = { lines: [""] };
    for (const section of file.sections)
      section.blocks = [blank, ...section.blocks.filter(({ entry }) => entry), blank];
    file.sections = [
      { blocks: [{ lines: [`# ${file.date}`, ""] }] },
      ...file.sections.filter((section) =>
        section === list?.section
          ? lines.length > 0
          : section.blocks.some(({ entry }) => entry && !gone.includes(entry)),
      ),
    ];
  }
  stripDay(file, gone, ({ section, stamp }) =>
    section === list?.section ? !stamp || lines.length > 0 : gone.length === 0,
  );
  if (list && (list.stamp || isFiltered))
    list.section.blocks.splice(0, isFiltered ? 1 : list.length, { lines: ["", ...lines] });
  if (isBare(file)) file.sections = [];
}

function describeEntry(entry: Entry): object {
  return {
    time: toIso(entry.from),
    end: toIso(entry.to),
    session: entry.session ?? null,
    project: entry.project,
    branch: entry.branch,
    summary: entry.headline,
    summarised: entry.stamp?.byModel ?? false,
    prompts: entry.facts.prompts.map(({ text }) => text),
    commits: entry.facts.commits.map(({ hash, subject }) => `${codeSpan(hash)} ${subject}`),
    tags: entry.facts.tags,
  };
}
