import type { Archive } from "../archive/archive.ts";
import { listLabels } from "../archive/projects.ts";
import type { Scope } from "../archive/scope.ts";
import { type DayColumn, listDayTotals, type TotalledDay } from "../archive/totals.ts";
import type { CostSum } from "../cost/cost.ts";
import { describeConfiguredPrices } from "../cost/prices.ts";
import { ALL_TIME, localMidnight, type Period } from "../system/time.ts";

// Totals over all history take finished days from the archive's cache, and compute only the gaps between those days.

/** The cache names a project by its id, since a label may change. This stands for an unknown one. */
export const NO_PROJECT = 0;

/** This bounds the requests that are in memory while the cache is filled. */
export const DAYS_AT_ONCE = 30;

export type CachedDay<Value> = TotalledDay & { value: Value };

/** A row of the cache that holds a cost. Arrays are parsed in half the time of objects. */
export type CostRow<Rest extends unknown[]> = [key: number, ...StoredSum, ...Rest];
type StoredSum = [number, number, number, number, number, number, number | null, string[]];

/** The cached days that the scope can use, in order. Days of another time zone are of no use. */
export function listCachedDays<Value>(archive: Archive, scope: Scope, column: DayColumn): CachedDay<Value>[] {
  if (scope.branch || scope.session !== undefined) return [];
  return listDayTotals<Value>(archive, scope, describeConfiguredPrices(), column).filter(
    ({ start, to }) => localMidnight(start) === start && localMidnight(start, 1) === to,
  );
}

/** The projects in scope that this connection does not hide. The cache holds the others too. */
export function listShownProjects(archive: Archive, { projects }: Scope): Set<number> {
  return new Set([NO_PROJECT, ...listLabels(archive).keys()].filter((project) => projects?.includes(project) ?? true));
}

/** The parts of the scope that these days do not cover. */
export function listGaps(scope: Scope, days: Period[]): Scope[] {
  return [...days, { from: scope.to }]
    .map(({ from }, index) => ({ ...scope, from: days[index - 1]?.to ?? scope.from, to: from }))
    .filter(({ from, to }) => from < to);
}

/** All time before today. */
export function findFinishedDays(): Period {
  return { from: ALL_TIME.from, to: localMidnight(Date.now()) };
}

/** Divides a gap into the days to be cached, given the dates on which something happened in it. */
export function divideGap(gap: Period, dates: string[]): (TotalledDay & { date: string })[] {
  let reached = gap.from;
  return [...new Set(dates)].sort().flatMap((date) => {
    const noon = Date.parse(`${date}T12:00`);
    const day = { date, from: reached, start: localMidnight(noon), to: localMidnight(noon, 1) };
    reached = day.to;
    // A gap's edge may be the midnight of another time zone, and a part of a day is not cached.
    return day.start >= day.from && day.to <= gap.to ? day : [];
  });
}

export function encodeSum(sum: CostSum): StoredSum {
  const { requests, input, output, cacheWrite5m, cacheWrite1h, cacheRead, usd, unpriced } = sum;
  return [requests, input, output, cacheWrite5m, cacheWrite1h, cacheRead, usd, unpriced];
}

export function decodeSum(row: CostRow<unknown[]>): CostSum {
  return {
    requests: row[1],
    input: row[2],
    output: row[3],
    cacheWrite5m: row[4],
    cacheWrite1h: row[5],
    cacheRead: row[6],
    usd: row[7],
    unpriced: row[8],
  };
}
