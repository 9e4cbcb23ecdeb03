import { groupBy } from "../../system/collections.ts";
import { formatDuration, formatWeekday, MINUTE } from "../../system/time.ts";
import { formatCsv } from "../../text/csv.ts";
import { formatTable, indent } from "../../text/layout.ts";
import { codeSpan, escapeInline } from "../../text/markdown.ts";
import { countOf, shorten } from "../../text/shorten.ts";
import type { Style } from "../../text/style.ts";
import { type Hours, IDLE_LIMIT } from "../hours.ts";
import type { Point } from "./points.ts";
import type { ProjectReport } from "./standup.ts";

const MAX_LISTED = 12;
const PROJECT_LENGTH = 40;

export function formatProject({ project, prose, done, more, commits, pullRequests, open }: ProjectReport): string {
  const rest = more > 0 ? [`- … and ${countOf(more, "more piece")} of work`] : [];
  const blocks = [
    `## ${escapeInline(project)}`,
    prose && escapeInline(prose),
    [...formatPoints(done), ...rest].join("\n"),
    formatList(
      "Commits",
      commits.map(({ hash, subject }) => `${hash && codeSpan(hash)} ${escapeInline(subject)}`.trim()),
    ),
    formatList(
      "Pull requests",
      pullRequests.map(({ url, title }) => escapeInline(`${url} ${title}`)),
    ),
    formatList("Open", open.map(escapeInline)),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

export function formatHours({ rows, days, projects, minutes }: Hours, style: Style): string {
  const lines = days.flatMap((day) => {
    const own = rows.filter(({ date }) => date === day.date);
    const all = own.length === 1 ? own : [...own, { project: "all projects", minutes: day.minutes }];
    return all.map((row, index) => ({ ...row, day: index === 0 ? formatDay(day.date) : "" }));
  });
  const totals = [...(projects.length > 1 ? projects : []), { project: "all projects", minutes }];
  const table = formatTable(
    [...lines, ...(days.length > 1 ? totals.map((row, index) => ({ ...row, day: index === 0 ? "Total" : "" })) : [])],
    [
      { title: "day", cell: ({ day }) => day },
      { title: "project", cell: ({ project }) => style.accent(shorten(project, PROJECT_LENGTH)) },
      { title: "active", right: true, cell: (row) => formatDuration(row.minutes * MINUTE) },
    ],
    style,
  );
  const note = `Gaps over ${formatDuration(IDLE_LIMIT)} are left out, and work in parallel counts once.`;
  return `${table}\n\n${style.dim(indent(note, "", style))}`;
}

export function formatHoursCsv({ rows }: Hours): string {
  return formatCsv([
    ["date", "project", "minutes", "hours"],
    ...rows.map(({ date, project, minutes }) => [date, project, minutes, Number((minutes / 60).toFixed(2))]),
  ]);
}

/** `Sat 2027-01-02` */
export function formatDay(date: string): string {
  return `${formatWeekday(date)} ${date}`;
}

/** The branch is named only where a project had several. */
function formatPoints(points: Point[]): string[] {
  const branches = groupBy(points, ({ branch }) => branch);
  return [...branches.values()]
    .flat()
    .map(({ branch, text }) => `- ${branch && branches.size > 1 ? `${codeSpan(branch)}: ` : ""}${escapeInline(text)}`);
}

function formatList(title: string, items: string[]): string {
  const rest = items.length > MAX_LISTED ? [`… and ${items.length - MAX_LISTED} more`] : [];
  const lines = [...items.slice(0, MAX_LISTED), ...rest].map((item) => `- ${item}`);
  return items.length > 0 ? `${title}:\n\n${lines.join("\n")}` : "";
}
