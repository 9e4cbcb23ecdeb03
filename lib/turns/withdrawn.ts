import { ASIDE, type StoredEvent } from "../archive/events.ts";
import type { StoredTurnStart } from "../archive/turn-starts.ts";
import type { Rewind, TurnStart } from "../events/event.ts";
import { groupBy } from "../system/collections.ts";
import { hashNumber } from "../system/hash.ts";
import { contains, type Period } from "../system/time.ts";

/** A rewind is stored as two turns that start at one point, so that both ways of reporting it have the same form. */
export function toTurnStarts(fact: TurnStart | Rewind): StoredTurnStart[] {
  if (fact.kind === "turn") return [{ turn: hashNumber(fact.id), point: hashNumber(fact.point), time: fact.time }];
  const point = hashNumber(`rewind ${fact.from} ${fact.to}`);
  return fact.from < fact.to ? [fact.from, fact.to].map((time) => ({ turn: time, point, time })) : [];
}

/** Where several turns began at one point, the time from the first of them to the last. */
export function findWithdrawnPeriods(starts: StoredTurnStart[]): Period[] {
  return [...groupBy(starts, ({ point }) => point).values()]
    .filter((rivals) => rivals.some(({ turn }) => turn !== rivals[0]?.turn))
    .map((rivals) => rivals.map(({ time }) => time))
    .map((times) => ({ from: Math.min(...times), to: Math.max(...times) }));
}

/** The event, marked if it lies in one of the periods. No rewind undoes a commit or a pull request. */
export function markIfWithdrawn(event: StoredEvent, periods: Period[]): StoredEvent {
  const isLasting = event.kind === "commit" || event.kind === "pull-request";
  if (isLasting || !periods.some((period) => contains(period, event.time))) return event;
  return { ...event, aside: event.aside | ASIDE.withdrawn };
}
