import { groupBy } from "../../lib/system/collections.ts";
import type { Context } from "../context.ts";
import type { Summary } from "../log/draft-entry.ts";
import { updateDay } from "../log/update-day.ts";
import { isUnchanged, type Stretch } from "./stretches.ts";

/**
 * Writes each summary into its entry, and then marks the other entries that it covers. In this order, a crash leaves
 * slots pending instead of marked for a summary that does not exist.
 */
export function storeSummaries(context: Context, answered: (Stretch & Summary)[]): void {
  const current = answered.filter((stretch) => !stretch.span || isUnchanged(context.archive, stretch));
  const others = current.flatMap((summary) =>
    summary.slots
      .filter(({ from }) => from !== summary.from)
      .map((slot) => ({ ...summary, ...slot, isElsewhere: true })),
  );
  for (const slots of [current, others])
    for (const [date, summaries] of groupBy(slots, (slot) => slot.date)) updateDay(context, date, { summaries });
}
