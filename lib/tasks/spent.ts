import type { Archive } from "../archive/archive.ts";
import { listSpend } from "../archive/requests.ts";
import { EVERYTHING } from "../archive/scope.ts";
import { findSession } from "../archive/sessions.ts";
import { addUp, type Cost } from "../cost/cost.ts";
import { loadPriceList } from "../cost/prices.ts";
import { countHours } from "../sessions/hours.ts";
import { unique } from "../system/collections.ts";
import type { Board } from "./board.ts";

export interface Spent {
  /** The agents' ids of the linked sessions. */
  sessions: string[];
  /** How many of those sessions are not in the archive. They are left out of the time and the cost. */
  missing: number;
  minutes: number;
  cost: Cost;
}

/** Active time and cost of the sessions linked to any of these tasks or external ids, each counted once. */
export function measureSpent(archive: Archive, { links }: Board, targets: string[]): Spent {
  const sessions = unique(targets.flatMap((target) => [...(links.get(target) ?? [])]));
  const known = sessions.flatMap((uid) => findSession(archive, uid) ?? []).filter(({ events }) => events > 0);
  const ids = known.map(({ id }) => id);
  return {
    sessions,
    missing: sessions.length - known.length,
    minutes: countHours(archive, EVERYTHING, ids).minutes,
    cost: addUp(listSpend(archive, EVERYTHING, ids), loadPriceList(archive)),
  };
}
