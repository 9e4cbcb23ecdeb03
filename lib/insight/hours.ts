import { listEventTimes } from "../archive/activity.ts";
import type { Archive } from "../archive/archive.ts";
import type { Scope } from "../archive/scope.ts";
import { groupBy, sum } from "../system/collections.ts";
import { coveredTime, formatDate, localMidnight, MINUTE, type Period } from "../system/time.ts";

/** A longer gap between two events is a break. */
export const IDLE_LIMIT = 15 * MINUTE;

export interface Hours {
  rows: { date: string; project: string; minutes: number }[];
  /** Here and in `minutes`, time in two projects at once counts once. */
  days: { date: string; minutes: number }[];
  projects: { project: string; minutes: number }[];
  minutes: number;
}

interface Stretch extends Period {
  date: string;
  project: string;
}

/** Active time by project and local day, of all sessions or of these. */
export function countHours(archive: Archive, scope: Scope, sessions?: number[]): Hours {
  // A stretch may cross the edge of the period, so the events just outside it count too.
  const wide = { ...scope, from: scope.from - IDLE_LIMIT, to: scope.to + IDLE_LIMIT };
  const stretches = listEventTimes(archive, wide, IDLE_LIMIT, sessions)
    .flatMap(({ project, times }) =>
      joinTimes(times)
        .flatMap((period) => splitByDay(period, scope))
        .map((period) => ({ ...period, project, date: formatDate(period.from) })),
    )
    .sort((a, b) => a.from - b.from);
  const byDate = [...groupBy(stretches, ({ date }) => date)];
  const rows = byDate.flatMap(([date, own]) =>
    [...groupBy(own, ({ project }) => project)].map(([project, each]) => ({ date, project, minutes: minutesOf(each) })),
  );
  const days = byDate.map(([date, own]) => ({ date, minutes: minutesOf(own) }));
  const projects = [...groupBy(rows, ({ project }) => project)].map(([project, own]) => ({
    project,
    minutes: sum(own, ({ minutes }) => minutes),
  }));
  return {
    rows: rows.filter(({ minutes }) => minutes > 0),
    days: days.filter(({ minutes }) => minutes > 0),
    projects: projects.filter(({ minutes }) => minutes > 0).sort((a, b) => b.minutes - a.minutes),
    minutes: sum(days, ({ minutes }) => minutes),
  };
}

function joinTimes(times: number[]): Period[] {
  const periods: Period[] = [];
  for (const time of Float64Array.from(times).sort()) {
    const last = periods.at(-1);
    if (last && time - last.to <= IDLE_LIMIT) last.to = time;
    else periods.push({ from: time, to: time });
  }
  return periods;
}

function splitByDay(period: Period, within: Period): Period[] {
  const end = Math.min(period.to, within.to);
  const parts: Period[] = [];
  for (let from = Math.max(period.from, within.from); from < end; from = localMidnight(from, 1)) {
    parts.push({ from, to: Math.min(end, localMidnight(from, 1)) });
  }
  return parts;
}

function minutesOf(stretches: Stretch[]): number {
  return Math.round(coveredTime(stretches) / MINUTE);
}
