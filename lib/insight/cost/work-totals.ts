import type { Archive } from "../../archive/archive.ts";
import { listFirstRequests } from "../../archive/branch-work.ts";
import type { Scope } from "../../archive/scope.ts";
import { removeDayTotals, saveWorkTotals, type TotalledDay } from "../../archive/totals.ts";
import { describeConfiguredPrices } from "../../cost/prices.ts";
import {
  type CachedDay,
  type CostRow,
  DAYS_AT_ONCE,
  decodeSum,
  divideGap,
  encodeSum,
  findFinishedDays,
  listCachedDays,
  listGaps,
  listShownProjects,
} from "../../sessions/day-cache.ts";
import { IDLE_LIMIT } from "../../sessions/hours.ts";
import { groupBy, unique } from "../../system/collections.ts";
import { hashNumber } from "../../system/hash.ts";
import { overlaps, type Period } from "../../system/time.ts";
import { LONGEST_BREAK, type Sitting } from "./attribute.ts";
import { computeDayWork, type DayWork } from "./day-work.ts";
import { createChecksummer, type Evidence, gatherEvidence } from "./evidence.ts";

// What a day's work was for depends on the work around it, and on evidence that may come weeks later, also from git.
// So a cached day is deleted when any work within its reach changes, and is not used if the evidence for it has changed.

interface StoredDay {
  reach: Period;
  projects: [project: number, checksum: number, work: StoredWork[]][];
}

/**
 * Its first field is its branch. Names are stored as hashes, so that the cache holds no text for `forget` to find.
 * The periods count from the start of the day.
 */
type StoredWork = CostRow<[request: number, session: number, periods: [from: number, to: number][]]>;

/** All work in scope, in the order of its days. */
export function listDayWork(archive: Archive, scope: Scope): DayWork[] {
  const stored = listStoredDays(archive, scope);
  const evidence = gatherEvidenceFor(archive, scope, stored);
  const days = keepValid(stored, evidence);
  const decode = createDecoder(evidence);
  const wide = { ...scope, from: scope.from - IDLE_LIMIT, to: scope.to + IDLE_LIMIT };
  return [
    ...days.map((day) => ({ from: day.from, work: decode(day) })),
    ...listGaps(wide, days).map((gap) => ({
      from: gap.from,
      work: computeDayWork(archive, scope, gap, evidence).work,
    })),
  ]
    .sort((a, b) => a.from - b.from)
    .flatMap(({ work }) => work);
}

/** Fills the cache with the finished days that it lacks. Git is asked before the write lock is taken. */
export function cacheDayWork(archive: Archive): void {
  const finished = findFinishedDays();
  const evidence = gatherEvidenceFor(archive, finished, listStoredDays(archive, finished));
  const checksumOf = createChecksummer(evidence);
  const prices = describeConfiguredPrices();
  archive.write(() => {
    const gaps = listGaps(finished, keepValid(listStoredDays(archive, finished), evidence));
    for (const gap of gaps.flatMap((long) => splitLongGap(archive, long))) {
      removeDayTotals(archive, "work_totals", gap);
      const { work, sittings } = computeDayWork(archive, gap, gap, evidence);
      const byDate = groupBy(work, ({ date }) => date);
      for (const day of divideGap(gap, [...byDate.keys()])) {
        const reach = findReach(day, sittings);
        const projects = [...groupBy(byDate.get(day.date) ?? [], ({ project }) => project)].map(([project, own]) => [
          project,
          checksumOf(project, reach),
          own.map((each) => encodeWork(each, day.start)),
        ]);
        saveWorkTotals(archive, day, prices, reach, { reach, projects });
      }
    }
  });
}

function listStoredDays(archive: Archive, scope: Scope): CachedDay<StoredDay>[] {
  const shown = listShownProjects(archive, scope);
  const days = listCachedDays<StoredDay>(archive, scope, "work");
  for (const { value } of days) value.projects = value.projects.filter((row) => shown.has(row[0]));
  return days;
}

/** Only the projects with work in scope are looked into, and only as far back as that work goes. */
function gatherEvidenceFor(archive: Archive, scope: Scope, days: CachedDay<StoredDay>[]): Evidence {
  const starts = [
    ...days.flatMap(({ start, value }) => value.projects.map((row) => ({ project: row[0], time: start }))),
    ...listGaps(scope, days).flatMap((gap) => listFirstRequests(archive, gap)),
  ];
  const since = starts.reduce((first, { time }) => Math.min(first, time), Date.now());
  return gatherEvidence(archive, unique(starts.map(({ project }) => project)), since);
}

function keepValid(days: CachedDay<StoredDay>[], evidence: Evidence): CachedDay<StoredDay>[] {
  const checksumOf = createChecksummer(evidence);
  return days.filter(({ value }) => value.projects.every((row) => row[1] === checksumOf(row[0], value.reach)));
}

/** It is cut at the ends of days with work, so that each part is cached up to its end. */
function splitLongGap(archive: Archive, gap: Scope): Scope[] {
  const ends = listCachedDays(archive, gap, "'[]'").filter((_, index) => (index + 1) % DAYS_AT_ONCE === 0);
  return listGaps(
    gap,
    ends.map(({ to }) => ({ from: to, to })),
  );
}

/** The period in which other work may be, or become, a part of the same sitting as some work of this day. */
function findReach(day: TotalledDay, sittings: Sitting[]): Period {
  const periods = [day, ...sittings.filter((sitting) => overlaps(sitting, day))];
  return {
    from: Math.min(...periods.map(({ from }) => from)) - LONGEST_BREAK,
    to: Math.max(...periods.map(({ to }) => to)) + LONGEST_BREAK,
  };
}

function encodeWork({ branch, request, sum, session, periods }: DayWork, start: number): StoredWork {
  const hash = (name?: string): number => (name ? hashNumber(name) : 0);
  const times = periods.map(({ from, to }): [number, number] => [from - start, to - start]);
  return [hash(branch), ...encodeSum(sum), hash(request?.name), session, times];
}

function createDecoder({ places, renames, requests }: Evidence): (day: CachedDay<StoredDay>) => DayWork[] {
  const names = [...places.values(), ...requests].map(({ branch = "" }) => branch).concat(renames.map(({ to }) => to));
  const branches = new Map(unique(names).map((name) => [hashNumber(name), name]));
  const requestsByHash = new Map(requests.map((request) => [hashNumber(request.name), request]));
  return ({ start, value }) =>
    value.projects.flatMap(([project, , rows]) =>
      rows.map((row) => ({
        project,
        branch: branches.get(row[0]),
        request: requestsByHash.get(row[9]),
        sum: decodeSum(row),
        session: row[10],
        periods: row[11].map((period) => ({ from: start + period[0], to: start + period[1] })),
      })),
    );
}
