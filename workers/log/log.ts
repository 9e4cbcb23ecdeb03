import { existsSync } from "node:fs";
import { findLatestLoggedDay, listDayStamps, listDueDays } from "../../lib/archive/days.ts";
import { listUnloggedSessions } from "../../lib/archive/sessions.ts";
import { listPlaced } from "../../lib/archive/threads.ts";
import { readJournal } from "../../lib/journal/read.ts";
import { unique } from "../../lib/system/collections.ts";
import { refuseBrokenLink, stampOf } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { readLedger, releaseFromLedger } from "../../lib/threads/ledger.ts";
import { dayFilePath, listDayFiles } from "../../lib/timeline/day-file.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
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

  try {
    refuseBrokenLink(paths.timeline);
  } catch (error) {
    reporter.problem(paths.timeline, error);
    return [];
  }
  // One file that is gone is not written again unasked. If the whole folder is gone, the log is wanted back.
  const restore = !existsSync(paths.timeline);
  if (restore && !context.isDryRun) releaseThreads(context);
  const edited = listEditedDays(context);
  const dates = unique([...listDueDays(archive, Date.now()), ...edited]);
  const mayHoldForgotten =
    edited.length > 0 && !context.isDryRun && readJournal("forget-text").length + readJournal("forget").length > 0;
  const eraser = mayHoldForgotten ? await import("./erase-returned.ts") : undefined;
  for (const [index, date] of dates.entries()) {
    try {
      if (edited.includes(date)) eraser?.eraseFromReturnedDay(context, date);
      updateDay(context, date, { restore });
    } catch (error) {
      reporter.problem(dayFilePath(date), error);
    }
    reporter.progress("Writing the log", index + 1, dates.length);
    await yieldToEventLoop();
  }
  return dates;
}

/** The threads went with the folder and are made anew, without what the user took out of them if the archive knows that. */
function releaseThreads({ archive }: Context): void {
  const ledger = readLedger();
  const knowsLog = findLatestLoggedDay(archive) !== undefined;
  releaseFromLedger(ledger, knowsLog ? listPlaced(archive).map(([uid, from]) => entryKey(uid, from)) : [...ledger]);
}

function listEditedDays({ archive }: Context): string[] {
  const stamps = listDayStamps(archive);
  const dates = unique([...stamps.keys(), ...listDayFiles()]);
  return dates.filter((date) => (stampOf(dayFilePath(date)) ?? null) !== (stamps.get(date) ?? null));
}
