import { describeCost } from "../cost/format.ts";
import { formatDuration, formatMoment, MINUTE } from "../system/time.ts";
import { type Column, formatTable, indent, joinFacts } from "../text/layout.ts";
import { countOf, shorten } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { labelOpenTasks } from "./open-tasks.ts";
import type { Spent } from "./spent.ts";
import type { Detail, Milestone, TaskRow } from "./views.ts";

const BAR_WIDTH = 10;
const PROJECT_WIDTH = 16;

export function formatTasks(tasks: TaskRow[], style: Style): string {
  const columns: Column<TaskRow>[] = [
    { title: "id", cell: ({ id }) => id },
    { title: "status", cell: ({ status }) => status },
    { title: "priority", cell: ({ priority }) => (priority === "normal" ? "" : priority) },
    { title: "effort", cell: ({ effort }) => effort ?? "" },
    { title: "project", cell: ({ projectName }) => style.accent(shorten(projectName ?? "", PROJECT_WIDTH)) },
    { title: "task", cell: (task) => "  ".repeat(task.depth) + formatTitle(task) },
  ];
  const used = columns.filter(({ cell }) => tasks.some(cell));
  return formatTable(tasks, used, style);
}

export function formatMilestone(milestone: Milestone, style: Style): string {
  const { id, title, projectName, status, done, total, next, depth } = milestone;
  const margin = "  ".repeat(depth + 1);
  const filled = total > 0 ? Math.floor((BAR_WIDTH * done) / total) : 0;
  const bar = style.good("█".repeat(filled)) + style.dim("░".repeat(BAR_WIDTH - filled));
  return [
    style.bold(
      indent(joinFacts([id, title, projectName, status !== "todo" && status]), margin, style, margin.slice(2)),
    ),
    margin + (total > 0 ? `${bar} ${done} of ${countOf(total, "step")} done` : "No steps."),
    indent(formatSpent(milestone), margin, style),
    ...labelOpenTasks(next).map((line) => indent(line, `${margin}  `, style, `${margin}${style.dim("-")} `)),
  ].join("\n");
}

export function formatDetail(detail: Detail, style: Style): string {
  const { id, task, parent, children, overviews } = detail;
  const facts = [
    task &&
      joinFacts([task.status, `${task.priority} priority`, task.effort && `${task.effort} effort`, task.projectName]),
    parent && `Part of ${parent.title} (${parent.id})`,
    formatSpent(detail),
  ];
  const head = [
    style.bold(indent(joinFacts([id, task && formatTitle(task)]), "", style)),
    ...facts.flatMap((fact) => (fact ? [indent(fact, "  ", style)] : [])),
  ];
  const sessions = formatTable(
    overviews,
    [
      { title: "session", cell: (session) => session.id },
      { title: "last active", cell: ({ end }) => formatMoment(Date.parse(end)) },
      { title: "about", cell: ({ title }) => title },
    ],
    style,
  );
  return [head.join("\n"), children.length > 0 && formatTasks(children, style), overviews.length > 0 && sessions]
    .filter(Boolean)
    .join("\n\n");
}

function formatTitle({ title, milestone, tags }: TaskRow): string {
  return [milestone && "◆", title, ...tags.map((tag) => `#${tag}`)].filter(Boolean).join(" ");
}

function formatSpent({ sessions, missing, minutes, cost }: Spent): string {
  if (sessions.length === 0) return "No linked sessions.";
  const count = countOf(sessions.length, "session") + (missing > 0 ? ` (${missing} not in this archive)` : "");
  return missing === sessions.length ? count : joinFacts([count, formatDuration(minutes * MINUTE), describeCost(cost)]);
}
