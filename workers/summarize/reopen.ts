import { listWorkEntries } from "../../lib/archive/activity.ts";
import { groupBy } from "../../lib/system/collections.ts";
import type { Period } from "../../lib/system/time.ts";
import type { Context } from "../context.ts";
import { updateDay } from "../log/update-day.ts";

/**
 * Makes the day's summaries pending again, except those that the user edited. A summary that also covers other days
 * will no longer do so, so the entries of those days are left for the next `sync --history`.
 */
export function reopenDay(context: Context, day: Period): void {
  const { archive } = context;
  const own = listWorkEntries(archive, day).filter(({ source, span }) => source === "model" || span);
  const toldOf = own.flatMap(({ source, span, session }) =>
    source === "model" && span
      ? listWorkEntries(archive, { ...span, session }).filter((entry) => entry.span?.from === span.from)
      : [],
  );
  for (const [date, reopened] of groupBy([...own, ...toldOf], (entry) => entry.date))
    updateDay(context, date, { reopened });
}
