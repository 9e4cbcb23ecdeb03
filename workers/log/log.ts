import { existsSync } from "node:fs";
import { listDayStamps, listDueDays } from "../../lib/archive/days.ts";
import { listUnloggedSessions } from "../../lib/archive/sessions.ts";
import { recordKeys } from "../../lib/journal/write.ts";
import { unique } from "../../lib/system/collections.ts";
import { stampOf } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { readLedger } from "../../lib/threads/ledger.ts";
import { dayFilePath, listDayFiles } from "../../lib/timeline/day-file.ts";
import { type Context, yieldToEventLoop } from "../context.ts";
import { assignSlots } from "./assign-slots.ts";
import { updateDay } from "./update-day.ts";

const SESSIONS_AT_ONCE = 200;

/** Gives new events their slots, and brings the day files and their index up to date. Returns the days looked at. */
export async function log(context: Context): Promise<string[]> {
  const { archive, reporter } = context;
  while (listUnloggedSessions(archive, 1).length > 0) {
    archive.write(() => assignSlots(context, listUnloggedSessions(archive, SESSIONS_AT_ONCE)));
    await yieldToEventLoop();
  }

  // One file that is gone was deleted on purpose. If the whole folder is gone, the log is wanted back.
  const restore = !existsSync(paths.timeline);
  if (restore && !context.isDryRun) recordKeys("threaded", [...readLedger()], true);
  const dates = unique([...listDueDays(archive, Date.now()), ...listEditedDays(context)]);
  for (const [index, date] of dates.entries()) {
    try {
      updateDay(context, date, { restore });
    } catch (error) {
      reporter.problem(dayFilePath(date), error);
    }
    reporter.progress("Writing the log", index + 1, dates.length);
    await yieldToEventLoop();
  }
  return dates;
}

function listEditedDays({ archive }: Context): string[] {
  const stamps = listDayStamps(archive);
  const dates = unique([...stamps.keys(), ...listDayFiles()]);
  return dates.filter((date) => (stampOf(dayFilePath(date)) ?? null) !== (stamps.get(date) ?? null));
}
