import { groupBy, unique } from "../../lib/system/collections.ts";
import { coveredTime, formatDuration } from "../../lib/system/time.ts";
import { bulletList, escapeInline } from "../../lib/text/markdown.ts";
import { countOf, listSome, shorten } from "../../lib/text/shorten.ts";
import type { PlacedEntry } from "../../lib/timeline/day-file.ts";
import { textsOf } from "../../lib/timeline/entry.ts";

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
export function formatRollup(entries: PlacedEntry[], report?: DayReport): string[] {
  const work = groupByProject(entries).map(([name, own]) => {
    const summary = report?.projects.find((project) => project.name === name)?.summary ?? describeWork(own);
    return `- **${escapeInline(name)}** (${formatDuration(coveredTime(own))}) — ${escapeInline(summary)}`;
  });
  const open = (report?.open ?? listFailures(entries)).map(escapeInline);
  const takeaway = report?.takeaway ?? describeDay(entries);
  return [`**${escapeInline(takeaway)}**`, "", ...work, ...bulletList("Left open", open)];
}

/** The project with the most time first. */
export function groupByProject(entries: PlacedEntry[]): [string, PlacedEntry[]][] {
  return [...groupBy(entries, (entry) => entry.project ?? "other")].sort(
    ([, a], [, b]) => coveredTime(b) - coveredTime(a),
  );
}

function describeDay(entries: PlacedEntry[]): string {
  const projects = groupByProject(entries).map(([name]) => name);
  const commits = entries.flatMap((entry) => textsOf(entry, "commit")).length;
  const made = commits > 0 ? `, with ${countOf(commits, "commit")}` : "";
  return `${formatDuration(coveredTime(entries))} on ${listSome(projects, MAX_NAMED_PROJECTS)}${made}.`;
}

/** For each session its commits, or else how it ended. */
function describeWork(entries: PlacedEntry[]): string {
  const points = [...groupBy(entries, (entry) => entry.session ?? entry).values()].flatMap((session) => {
    const subjects = session
      .flatMap((entry) => textsOf(entry, "commit"))
      .map((commit) => commit.replace(/^`\w+`\s*/, ""));
    const ending = session.findLast(({ headline }) => !headline.startsWith("Working on: ")) ?? session[0];
    return subjects.length > 0 ? subjects : [ending?.headline ?? ""];
  });
  return listSome(unique(points.map((point) => shorten(point, POINT_LENGTH).replace(/\.$/, ""))), MAX_POINTS, " · ");
}

function listFailures(entries: PlacedEntry[]): string[] {
  const endings = [...groupBy(entries, (entry) => entry.session).values()].flatMap((session) => session.slice(-1));
  return endings.flatMap((entry) =>
    textsOf(entry, "failing").map((command) => `${entry.project}: ${command} was failing`),
  );
}
