import { formatWeekday } from "../../system/time.ts";
import { bulletList, codeSpan, escapeInline } from "../../text/markdown.ts";
import { countOf } from "../../text/shorten.ts";
import type { Point } from "./points.ts";
import type { ProjectReport } from "./standup.ts";

const MAX_LISTED = 12;

/** A commit or pull request that a point stands for is not listed again. */
export function formatProject({ project, prose, done, more, commits, pullRequests, open }: ProjectReport): string {
  const rest = more > 0 ? [`- … and ${countOf(more, "more piece")} of work`] : [];
  const told = new Set(done.flatMap((point) => [point.pullRequest, ...point.commits]));
  const blocks = [
    `## ${escapeInline(project)}`,
    prose && escapeInline(prose),
    [...done.map(formatPoint), ...rest].join("\n"),
    formatList(
      done.length > 0 && !prose ? "Other commits" : "Commits",
      commits
        .filter(({ hash }) => !told.has(hash))
        .map(({ hash, subject }) => `${hash && codeSpan(hash)} ${escapeInline(subject)}`.trim()),
    ),
    formatList(
      "Pull requests",
      pullRequests.filter(({ url }) => !told.has(url)).map(({ url, title }) => escapeInline(`${url} ${title}`)),
    ),
    formatList("Open", open.map(escapeInline)),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

/** `Sat 2027-01-02` */
export function formatDay(date: string): string {
  return `${formatWeekday(date)} ${date}`;
}

function formatPoint({ text, pullRequest }: Point): string {
  return `- ${escapeInline(pullRequest ? `${text} (${pullRequest})` : text)}`;
}

function formatList(title: string, items: string[]): string {
  const rest = items.length > MAX_LISTED ? [`… and ${items.length - MAX_LISTED} more`] : [];
  return bulletList(title, [...items.slice(0, MAX_LISTED), ...rest])
    .join("\n")
    .trimStart();
}
