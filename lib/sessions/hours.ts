import { listEventTimes } from "../archive/activity.ts";
import type { Archive } from "../archive/archive.ts";
import { listLabels } from "../archive/projects.ts";
import type { Scope } from "../archive/scope.ts";
import { groupBy, remember, sum } from "../system/collections.ts";
import { createDayFinder, MINUTE, type Period } from "../system/time.ts";

/** A longer gap between two events is a break. */
export const IDLE_LIMIT = 15 * MINUTE;

export interface Hours {
  rows: { date: string; project: string; minutes: number }[];
  /** Here and in `minutes`, time in two projects at once counts once. */
  days: { date: string; minutes: number }[];
  projects: { project: string; minutes: number }[];
  minutes: number;
}

/** Active time without a break, in one project. Its times count from the start of its local day. */
export type Stretch = [project: number, from: number, to: number];

/** Active time by project and local day, of all sessions or of these. */
export function countHours(archive: Archive, scope: Scope, sessions?: number[]): Hours {
  return addUpStretches(listStretches(archive, scope, sessions), listLabels(archive));
}

/** By date. Both the dates and each day's stretches are in order. */
export function listStretches(archive: Archive, scope: Scope, sessions?: number[]): Map<string, Stretch[]> {
  // A stretch may cross the edge of the period, so the events just outside it count too.
  const wide = { ...scope, from: scope.from - IDLE_LIMIT, to: scope.to + IDLE_LIMIT };
  const dayAt = createDayFinder();
  const days = new Map<string, Stretch[]>();
  for (const { project, times } of listEventTimes(archive, wide, IDLE_LIMIT, sessions)) {
    for (const period of joinTimes(times)) {
      const end = Math.min(period.to, scope.to);
      for (let from = Math.max(period.from, scope.from); from < end; ) {
        const day = dayAt(from);
        remember(days, day.date, () => []).push([project, from - day.from, Math.min(end, day.to) - day.from]);
        from = day.to;
      }
    }
  }
  for (const stretches of days.values()) stretches.sort((a, b) => a[1] - b[1]);
  return new Map([...days].sort((a, b) => (a[0] < b[0] ? -1 : 1)));
}

export function addUpStretches(byDate: Map<string, Stretch[]>, labels: Map<number, string>): Hours {
  const rows: Hours["rows"] = [];
  const days: Hours["days"] = [];
  byDate.forEach((stretches, date) => {
    const { lengths, covered } = measureDay(stretches);
    lengths.forEach((length, project) => {
      rows.push({ date, project: labels.get(project) ?? "", minutes: Math.round(length / MINUTE) });
    });
    days.push({ date, minutes: Math.round(covered / MINUTE) });
  });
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

/** The time of each project, whose own stretches do not overlap, and the time that all cover together. */
function measureDay(stretches: Stretch[]): { lengths: Map<number, number>; covered: number } {
  const lengths = new Map<number, number>();
  let [covered, reached] = [0, 0];
  for (const { 0: project, 1: from, 2: to } of stretches) {
    lengths.set(project, (lengths.get(project) ?? 0) + to - from);
    covered += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return { lengths, covered };
}

/** The active time, given the times of the events. */
export function countMinutes(times: number[]): number {
  return Math.round(sum(joinTimes(times), ({ from, to }) => to - from) / MINUTE);
}

/** The active milliseconds of each list of periods, within a period. Time that overlaps is divided among the lists. */
export function shareTime(lists: Period[][], within: Period): number[] {
  const clip = (time: number): number => Math.min(Math.max(time, within.from), within.to);
  const edges: { list: number; time: number; step: 1 | -1 }[] = [];
  for (const [list, periods] of lists.entries())
    for (const { from, to } of joinPeriods(periods))
      edges.push({ list, time: clip(from), step: 1 }, { list, time: clip(to), step: -1 });
  // The clock runs at 1/n of the speed while n periods are open. A period's share is what passes on it meanwhile.
  const shares = lists.map(() => 0);
  let [clock, open, reached] = [0, 0, 0];
  for (const { list, time, step } of edges.sort((a, b) => a.time - b.time)) {
    if (open > 0) clock += (time - reached) / open;
    shares[list] = (shares[list] ?? 0) - step * clock;
    open += step;
    reached = time;
  }
  return shares;
}

/** Periods with no break between them become one. */
function joinPeriods(periods: Period[]): Period[] {
  const joined: Period[] = [];
  for (const { from, to } of periods.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && from - last.to <= IDLE_LIMIT) last.to = Math.max(last.to, to);
    else joined.push({ from, to });
  }
  return joined;
}

/** The periods of activity, given the times of the events. */
export function joinTimes(times: number[]): Period[] {
  const periods: Period[] = [];
  for (const time of new Float64Array(times).sort()) {
    const last = periods.at(-1);
    if (last && time - last.to <= IDLE_LIMIT) last.to = time;
    else periods.push({ from: time, to: time });
  }
  return periods;
}
