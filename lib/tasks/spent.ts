import type { Archive } from "../archive/archive.ts";
import { type EventMoment, listEventMoments } from "../archive/events.ts";
import { rowsOfSession } from "../archive/ids.ts";
import { getPlace } from "../archive/projects.ts";
import { listSpend } from "../archive/requests.ts";
import { EVERYTHING } from "../archive/scope.ts";
import { findSession } from "../archive/sessions.ts";
import { addUp, type Cost } from "../cost/cost.ts";
import { loadPriceList } from "../cost/prices.ts";
import { IDLE_LIMIT } from "../insight/hours.ts";
import { groupBy, remember, unique } from "../system/collections.ts";
import { coveredTime, MINUTE } from "../system/time.ts";
import type { Board } from "./board.ts";

export interface Spent {
  /** The agents' ids of the linked sessions. */
  sessions: string[];
  /** How many of them the archive lacks, and so are not counted. */
  missing: number;
  minutes: number;
  cost: Cost;
}

/** Active time and cost of the sessions linked to any of these tasks or outside ids, each counted once. */
export function measureSpent(archive: Archive, { links }: Board, targets: string[]): Spent {
  const sessions = unique(targets.flatMap((target) => [...(links.get(target) ?? [])]));
  const known = sessions.flatMap((uid) => findSession(archive, uid) ?? []).filter(({ events }) => events > 0);
  const events = known.flatMap(({ id }) => listEventMoments(archive, ...rowsOfSession(id)));
  const spends = known.flatMap(({ id }) => listSpend(archive, { ...EVERYTHING, session: id }));
  return {
    sessions,
    missing: sessions.length - known.length,
    minutes: countMinutes(archive, events),
    cost: addUp(spends, loadPriceList()),
  };
}

function countMinutes(archive: Archive, events: EventMoment[]): number {
  const projects = new Map<number, number>();
  const attended = events.filter(([, , , headless]) => !headless);
  const byProject = groupBy(attended, ([, , place]) =>
    remember(projects, place, () => getPlace(archive, place).project),
  );
  const gaps = [...byProject.values()].flatMap((own) => {
    const times = own.map(([, time]) => time).sort((a, b) => a - b);
    return times.map((from, index) => ({ from, to: times[index + 1] ?? from }));
  });
  return Math.round(coveredTime(gaps.filter(({ from, to }) => to - from <= IDLE_LIMIT)) / MINUTE);
}
