import { listMoments, type Moment } from "../../archive/activity.ts";
import type { Archive } from "../../archive/archive.ts";
import { listRequestMoments } from "../../archive/branch-work.ts";
import { listSpend, type Spend } from "../../archive/requests.ts";
import type { Scope } from "../../archive/scope.ts";
import { addUpExactly, type CostSum } from "../../cost/cost.ts";
import { loadPriceList } from "../../cost/prices.ts";
import { NO_PROJECT } from "../../sessions/day-cache.ts";
import { IDLE_LIMIT, joinTimes } from "../../sessions/hours.ts";
import { remember, unique } from "../../system/collections.ts";
import { contains, createDayFinder, type Period } from "../../system/time.ts";
import { attributeWork, type Sitting, splitIntoSittings, type Work } from "./attribute.ts";
import type { Evidence } from "./evidence.ts";

/** What one branch and pull request took on one local day. With neither, it is the rest of its project's day. */
export interface DayWork extends Work {
  project: number;
  sum: CostSum;
  /** That of its first request, or 0 if it made none. */
  session: number;
  /** Its active time. The rest has none. */
  periods: Period[];
}

interface Group extends Work {
  date: string;
  project: number;
  spends: Spend[];
  times: number[];
}

/**
 * The work of a period, each day's in the order of its first requests. Only the requests in scope count, so that the
 * period may be wider, to show whether a pause at the scope's edge is active time. `sittings` are those of its sessions.
 */
export function computeDayWork(
  archive: Archive,
  scope: Scope,
  period: Period,
  evidence: Evidence,
): { work: (DayWork & { date: string })[]; sittings: Sitting[] } {
  const [from, to] = [Math.max(scope.from, period.from), Math.min(scope.to, period.to)];
  const spends = from < to ? listSpend(archive, { ...scope, from, to }).sort((a, b) => a.time - b.time) : [];
  const moments = listMoments(archive, { ...scope, ...period }, IDLE_LIMIT).filter(({ time }) =>
    contains(period, time),
  );
  const sessions = unique([...spends, ...moments].map(({ session }) => session));
  if (sessions.length === 0) return { work: [], sittings: [] };
  const sittings = splitIntoSittings(
    listRequestMoments(archive, sessions).filter(({ place }) => evidence.places.has(place)),
  );
  const workAt = attributeWork(archive, evidence, sessions, sittings);

  const dayAt = createDayFinder();
  const groups = new Map<string, Group>();
  const groupAt = (moment: Moment): Group => {
    const { date } = dayAt(moment.time);
    const project = evidence.places.get(moment.place)?.project ?? NO_PROJECT;
    const { branch, request } = project === NO_PROJECT ? ({} as Work) : workAt(moment);
    const key = `${date} ${project} ${branch ?? ""} ${request?.name ?? ""}`;
    return remember(groups, key, () => ({ date, project, branch, request, spends: [], times: [] }));
  };
  for (const spend of spends) groupAt(spend).spends.push(spend);
  for (const moment of moments) groupAt(moment).times.push(moment.time);

  const prices = loadPriceList(archive);
  const work = [...groups.values()].map(({ spends, times, ...group }) => ({
    ...group,
    sum: addUpExactly(spends, prices),
    session: spends[0]?.session ?? 0,
    periods: group.branch || group.request ? joinTimes(times) : [],
  }));
  return { work, sittings };
}
