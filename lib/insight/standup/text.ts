import { groupBy } from "../../system/collections.ts";
import { formatWeekday } from "../../system/time.ts";
import { bulletList, codeSpan, escapeInline } from "../../text/markdown.ts";
import { countOf } from "../../text/shorten.ts";
import type { Point } from "./points.ts";
import type { ProjectReport } from "./standup.ts";

const MAX_LISTED = 12;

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
  return bulletList(title, [...items.slice(0, MAX_LISTED), ...rest])
    .join("\n")
    .trimStart();
}
