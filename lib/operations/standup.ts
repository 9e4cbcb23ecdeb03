import { findLatestWorkTime } from "../archive/activity.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import type { Scope } from "../archive/scope.ts";
import { addSums } from "../cost/cost.ts";
import { formatHours, formatHoursCsv } from "../insight/standup/hours-text.ts";
import { type Prose, readWork, reportProjects } from "../insight/standup/standup.ts";
import { formatDay, formatProject } from "../insight/standup/text.ts";
import { findLastWorkingDay } from "../insight/standup/working-day.ts";
import { readPeriod } from "../recall/dates.ts";
import { listDayCosts, totalHours } from "../sessions/totals.ts";
import { messageOf, UsageError } from "../system/errors.ts";
import { ALL_TIME, formatDate, localMidnight } from "../system/time.ts";
import { renderMarkdown } from "../text/render-markdown.ts";
import { FILTERS, readScope } from "./filters.ts";
import { type Caller, defineOperation, flag, type InputOf, optionalWords } from "./operation.ts";

const INPUT = {
  when: optionalWords("when", 'such as today, week or "last month"; the last working day if left out'),
  since: FILTERS.since,
  until: FILTERS.until,
  project: FILTERS.project,
  hours: flag("active time by project and day"),
  csv: flag("the hours as CSV"),
  llm: flag("have the model write it as prose, with one call"),
};

/** The dates that a report covers, both included. */
interface Span {
  since: string | null;
  until: string;
  lastWorkingDay: boolean;
  /** The latest day with work, in or out of the span. */
  latest: string | null;
}

export default defineOperation({
  input: INPUT,
  examples: ["standup", "standup week --project acme-api --llm", 'standup "last month" --hours --csv'],
  async run(input, caller) {
    const { archive } = caller;
    const wantsHours = input.hours || input.csv;
    if (wantsHours && input.llm) throw new UsageError("--llm writes prose, so it does not go with --hours or --csv.");
    const { scope, lastWorkingDay } = await chooseScope(input, caller);
    const latest = findLatestWorkTime(archive, { ...scope, ...ALL_TIME });
    const span: Span = {
      since: scope.from === ALL_TIME.from ? null : formatDate(scope.from),
      until: formatDate(Math.max(scope.from, Math.min(scope.to - 1, Date.now()))),
      lastWorkingDay,
      latest: latest === undefined ? null : formatDate(latest),
    };
    if (wantsHours) return { ...span, ...totalHours(archive, scope) };
    const work = readWork(archive, scope);
    const prose = input.llm && work.entries.length > 0 ? await tryProse(work.entries) : undefined;
    return {
      ...span,
      projects: reportProjects(archive, scope, work, prose),
      cost: addSums(listDayCosts(archive, scope).map(({ sum }) => sum)),
    };
  },
  text(result, style, { csv }) {
    if ("rows" in result && csv) return formatHoursCsv(result);
    if (result.projects.length === 0) return describeNothing(result, "rows" in result ? "active time" : "work");
    if ("rows" in result) return `${style.bold(`Hours: ${formatSpan(result)}`)}\n\n${formatHours(result, style)}`;
    return renderMarkdown(
      [`# Standup: ${formatSpan(result)}`, ...result.projects.map(formatProject)].join("\n\n"),
      style,
    );
  },
});

async function chooseScope(
  { when, since, until, project }: InputOf<typeof INPUT>,
  caller: Caller,
): Promise<{ scope: Scope; lastWorkingDay: boolean }> {
  const hasRange = since !== undefined || until !== undefined;
  if (hasRange && when !== undefined) throw new UsageError(`Give "${when}" or --since and --until, not both.`);
  const scope = await readScope({ since, until, project }, caller);
  if (hasRange) return { scope, lastWorkingDay: false };
  if (when !== undefined && !/^yesterday$/i.test(when)) {
    const period = await readPeriod(when.replace(/^(?:week|month)$/i, "this $&"), "The period");
    return { scope: { ...scope, ...period }, lastWorkingDay: false };
  }
  const day = findLastWorkingDay(caller.archive, scope);
  const yesterday = { from: localMidnight(Date.now(), -1), to: localMidnight(Date.now()) };
  return { scope: { ...scope, ...(day ?? yesterday) }, lastWorkingDay: day !== undefined };
}

async function tryProse(entries: IndexedEntry[]): Promise<Map<string, Prose> | undefined> {
  const { writeProse } = await import("../insight/standup/prose.ts");
  return writeProse(entries).catch((error) => {
    console.error(`ccrecall: this is the plain standup, because no prose could be written: ${messageOf(error)}`);
    return undefined;
  });
}

function formatSpan({ since, until, lastWorkingDay }: Span): string {
  if (since === null) return `up to ${formatDay(until)}`;
  if (since === until) return formatDay(since) + (lastWorkingDay ? " (the last working day)" : "");
  return `${formatDay(since)} to ${formatDay(until)}${lastWorkingDay ? " (the last working day and the weekend)" : ""}`;
}

function describeNothing(span: Span, what: string): string {
  const { since, until, latest } = span;
  const nothing = `No ${what} is logged ${since === null ? "" : "for "}${formatSpan(span)}.`;
  if (latest === null) return `${nothing}\nRun \`ccrecall sync\` to read your sessions.`;
  const isElsewhere = latest > until || latest < (since ?? "");
  return isElsewhere ? `${nothing}\nFor the latest day with work: \`ccrecall standup ${latest}\`.` : nothing;
}
