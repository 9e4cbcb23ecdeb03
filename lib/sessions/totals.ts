import type { Archive } from "../archive/archive.ts";
import { listLabels, listPlaces } from "../archive/projects.ts";
import { findHistoryStart } from "../archive/repositories.ts";
import { listSpend, type Spend } from "../archive/requests.ts";
import type { Scope } from "../archive/scope.ts";
import { listSessionNames } from "../archive/sessions.ts";
import { type DayColumn, removeDayTotals, saveDayTotals } from "../archive/totals.ts";
import { addUpExactly, type CostSum } from "../cost/cost.ts";
import { describeConfiguredPrices, loadPriceList } from "../cost/prices.ts";
import { groupBy, unique } from "../system/collections.ts";
import { createDayFinder, formatDate, localMidnight, type Period } from "../system/time.ts";
import {
  type CostRow,
  DAYS_AT_ONCE,
  decodeSum,
  divideGap,
  encodeSum,
  findFinishedDays,
  listCachedDays,
  listGaps,
  listShownProjects,
  NO_PROJECT,
} from "./day-cache.ts";
import { addUpStretches, type Hours, listStretches } from "./hours.ts";

/** What one agent and model cost in one project on one local day. */
export interface DayCost {
  date: string;
  /** The project's label, which is empty if the project is not known. */
  project: string;
  agent: string;
  model: string;
  sum: CostSum;
}

/** Its first field is its project. */
type StoredCost = CostRow<[agent: string, model: string]>;

export function listDayCosts(archive: Archive, scope: Scope): DayCost[] {
  const labels = listLabels(archive);
  return [...listThroughCache(archive, scope, "costs", computeDayCosts)].flatMap(([date, rows]) =>
    rows.map((row) => ({
      date,
      project: labels.get(row[0]) ?? "",
      agent: row[9],
      model: row[10],
      sum: decodeSum(row),
    })),
  );
}

/** The same as `countHours`, for periods of any length. */
export function totalHours(archive: Archive, scope: Scope): Hours {
  return addUpStretches(listThroughCache(archive, scope, "stretches", listStretches), listLabels(archive));
}

/** Fills the cache with the finished days that it lacks, and returns their number. The caller holds the write lock. */
export function cacheDayTotals(archive: Archive): number {
  const finished = findFinishedDays();
  const prices = describeConfiguredPrices();
  let saved = 0;
  for (const gap of listGaps(finished, listCachedDays(archive, finished, "'[]'"))) {
    removeDayTotals(archive, "day_totals", gap);
    let reached = gap.from;
    for (const to of listPartEnds(archive, gap)) {
      const part = { ...gap, from: reached, to };
      const [costs, stretches] = [computeDayCosts(archive, part), listStretches(archive, part)];
      for (const day of divideGap(part, [...costs.keys(), ...stretches.keys()])) {
        saveDayTotals(archive, day, prices, {
          costs: costs.get(day.date) ?? [],
          stretches: stretches.get(day.date) ?? [],
        });
        reached = day.to;
        saved++;
      }
    }
  }
  return saved;
}

/** Midnights that cut a long gap into parts, and then the gap's end. */
function listPartEnds(archive: Archive, gap: Period): number[] {
  const ends: number[] = [];
  const start = Math.max(gap.from, findHistoryStart(archive) ?? gap.to);
  for (let end = localMidnight(start, DAYS_AT_ONCE); end < gap.to; end = localMidnight(end, DAYS_AT_ONCE))
    ends.push(end);
  return [...ends, gap.to];
}

/** The rows that `compute` gives for the scope, by date and in order. It is asked only for what is not cached. */
function listThroughCache<Row extends [project: number, ...unknown[]]>(
  archive: Archive,
  scope: Scope,
  column: DayColumn,
  compute: (archive: Archive, gap: Scope) => Map<string, Row[]>,
): Map<string, Row[]> {
  const days = listCachedDays<Row[]>(archive, scope, column);
  const shown = listShownProjects(archive, scope);
  const cached = days.map(({ start, value }): [string, Row[]] => [
    formatDate(start),
    value.filter((row) => shown.has(row[0])),
  ]);
  const computed = listGaps(scope, days).flatMap((gap) => [...compute(archive, gap)]);
  return new Map([...cached, ...computed].sort((a, b) => (a[0] < b[0] ? -1 : 1)));
}

/** By date. */
function computeDayCosts(archive: Archive, scope: Scope): Map<string, StoredCost[]> {
  const spends = listSpend(archive, scope);
  if (spends.length === 0) return new Map();
  const prices = loadPriceList(archive);
  const projects = new Map(listPlaces(archive).map(({ id, project }) => [id, project]));
  const agents = listSessionNames(archive, "agent", unique(spends.map(({ session }) => session)));
  const addUpDay = (ofDay: Spend[]): StoredCost[] => {
    const groups = groupBy(
      ofDay,
      ({ place, session, model }) => `${projects.get(place)} ${agents.get(session)} ${model}`,
    );
    return [...groups.values()].map((own) => {
      const { place, session, model } = own[0] as Spend;
      const sum = encodeSum(addUpExactly(own, prices));
      return [projects.get(place) ?? NO_PROJECT, ...sum, agents.get(session) ?? "", model];
    });
  };
  const dayAt = createDayFinder();
  return new Map([...groupBy(spends, ({ time }) => dayAt(time).date)].map(([date, own]) => [date, addUpDay(own)]));
}
