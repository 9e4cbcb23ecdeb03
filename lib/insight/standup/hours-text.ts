import { type Hours, IDLE_LIMIT } from "../../sessions/hours.ts";
import { formatDuration, MINUTE } from "../../system/time.ts";
import { formatCsv } from "../../text/csv.ts";
import { formatTable, indent } from "../../text/layout.ts";
import { shorten } from "../../text/shorten.ts";
import type { Style } from "../../text/style.ts";
import { formatDay } from "./text.ts";

const PROJECT_LENGTH = 40;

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
