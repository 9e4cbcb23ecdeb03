import { groupBy, unique } from "../../lib/system/collections.ts";
import { coveredTime, formatDuration } from "../../lib/system/time.ts";
import { bulletList, codeSpan, escapeInline } from "../../lib/text/markdown.ts";
import { countOf, listSome, shorten } from "../../lib/text/shorten.ts";
import type { Entry } from "../../lib/timeline/entry.ts";

const MAX_NAMED_PROJECTS = 3;
const MAX_POINTS = 4;
const POINT_LENGTH = 140;

/** The model's summary of a day. */
export interface DayReport {
  takeaway: string;
  projects: { name: string; summary: string }[];
  open: string[];
}

/** The projects and their times always come from the entries; the words come from the report, if there is one. */
export function formatRollup(entries: Entry[], report?: DayReport): string[] {
  const work = groupByProject(entries).map(([name, own]) => {
    const summary = report?.projects.find((project) => project.name === name)?.summary ?? describeWork(own);
    return `- **${escapeInline(name)}** (${formatDuration(coveredTime(own))}) — ${escapeInline(summary)}`;
  });
  const open = (report?.open ?? listFailures(entries)).map(escapeInline);
  const takeaway = report?.takeaway ?? describeDay(entries);
  return [`**${escapeInline(takeaway)}**`, "", ...work, ...bulletList("Left open", open)];
}

/** The project with the most time first. */
export function groupByProject(entries: Entry[]): [string, Entry[]][] {
  return [...groupBy(entries, (entry) => entry.project ?? "other")].sort(
    ([, a], [, b]) => coveredTime(b) - coveredTime(a),
  );
}

function describeDay(entries: Entry[]): string {
  const projects = groupByProject(entries).map(([name]) => name);
  const commits = entries.flatMap(({ facts }) => facts.commits).length;
  const made = commits > 0 ? `, with ${countOf(commits, "commit")}` : "";
  return `${formatDuration(coveredTime(entries))} on ${listSome(projects, MAX_NAMED_PROJECTS)}${made}.`;
}

/** For each session its commits, or else how it ended. */
function describeWork(entries: Entry[]): string {
  const points = [...groupBy(entries, (entry) => entry.session ?? entry).values()].flatMap((session) => {
    const subjects = session.flatMap(({ facts }) => facts.commits).map(({ subject }) => subject);
    const ending = session.findLast(({ source }) => source !== "prompt") ?? session[0];
    return subjects.length > 0 ? subjects : [ending?.headline ?? ""];
  });
  return listSome(unique(points.map((point) => shorten(point, POINT_LENGTH).replace(/\.$/, ""))), MAX_POINTS, " · ");
}

function listFailures(entries: Entry[]): string[] {
  const endings = [...groupBy(entries, (entry) => entry.session).values()].flatMap((session) => session.slice(-1));
  return endings.flatMap((entry) =>
    entry.facts.failing.map((command) => `${entry.project}: ${codeSpan(command)} was failing`),
  );
}
