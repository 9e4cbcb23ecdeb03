import type { Day } from "../../lib/archive/days.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import { costOf } from "../../lib/cost/cost.ts";
import { formatDollars } from "../../lib/cost/format.ts";
import { type DayFile, listEntries } from "../../lib/timeline/day-file.ts";
import type { Context } from "../context.ts";

/** Keeps the day's cost in the front matter, unless the file holds work of which this archive knows nothing. */
export function noteCost({ archive, identity }: Context, file: DayFile, day: Day, slots: Slot[]): void {
  const stamped = listEntries(file).filter(({ stamp }) => stamp);
  const knowsAll = stamped.length <= slots.length && stamped.every(({ stamp }) => stamp?.machine === identity.machine);
  if (file.additions === undefined || !knowsAll) return;
  const cost = costOf(archive, { from: day.from, to: day.to });
  if (cost.requests === 0) return;
  const line = `api_cost: ${formatDollars(cost)}`;
  file.front = /^api_cost:/m.test(file.front)
    ? file.front.replace(/^api_cost:[^\r\n]*/m, () => line)
    : file.front.replace(/^additions:.*?(\r?\n)/m, (above, end) => above + line + end);
}
