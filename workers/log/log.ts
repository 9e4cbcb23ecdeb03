import { existsSync } from "node:fs";
import { findLatestLoggedDay, listDayStamps, listDueDays } from "../../lib/archive/days.ts";
import { listUnloggedSessions } from "../../lib/archive/sessions.ts";
import { listPlaced, listThreadStamps } from "../../lib/archive/threads.ts";
import { readJournal } from "../../lib/journal/read.ts";
import { recordSeen, takeStockOfFiles } from "../../lib/journal/seen-files.ts";
import { unique } from "../../lib/system/collections.ts";
import { refuseBrokenLink, stampOf } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { readLedger, releaseFromLedger } from "../../lib/threads/ledger.ts";
import { dayFilePath, listDayFiles } from "../../lib/timeline/day-file.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import { threadFilePath } from "../../lib/timeline/thread-file.ts";
import { type Context, yieldToEventLoop } from "../context.ts";
import { writeFiles } from "../write-files.ts";
import { assignSlots } from "./assign-slots.ts";
import { writeDueDay } from "./update-day.ts";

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
  const arrivals = context.isDryRun ? [] : takeStockOfFiles();
  const pending = new Map(arrivals.map((arrival) => [arrival.path, arrival]));
  const mayHoldForgotten =
    edited.length + arrivals.length > 0 &&
    !context.isDryRun &&
    readJournal("forget-text").length + readJournal("forget").length > 0;
  const eraser = mayHoldForgotten ? await import("./erase-returned.ts") : undefined;
  const run: Context = { ...context, unsettled: new Map() };
  const jobs = dates.flatMap((date) => {
    const path = dayFilePath(date);
    try {
      // Erasing needs transactions of its own.
      if (eraser && edited.includes(date)) eraser.eraseFromReturnedDay(context, date, pending.get(path)?.awaySince);
      return { path, write: () => writeDueDay(run, date, restore) };
    } catch (error) {
      reporter.problem(path, error);
      return [];
    }
  });
  const absent = new Set(context.isDryRun ? [] : jobs.map(({ path }) => path).filter((path) => !existsSync(path)));
  const written = await writeFiles(context, "Writing the log", jobs);
  const cleared = written.filter((path) => pending.has(path) || (absent.has(path) && existsSync(path)));
  for (const date of dates) pending.delete(dayFilePath(date));

  // Threads come after the days, from which they take the entries that were written anew.
  const ours = eraser ? listThreadsAsWritten(context) : new Set();
  for (const arrival of pending.values()) {
    try {
      if (!ours.has(arrival.path)) eraser?.eraseFromReturnedFile(context, arrival);
      cleared.push(arrival.path);
    } catch (error) {
      reporter.problem(arrival.path, error);
    }
  }
  recordSeen(cleared);
  return dates;
}

/** The paths of the threads that are as we saved them, even if one has the name of another that is away. */
function listThreadsAsWritten({ archive }: Context): Set<string> {
  const stamps = [...listThreadStamps(archive)].map(([slug, stamp]) => ({ path: threadFilePath(slug), stamp }));
  return new Set(stamps.filter(({ path, stamp }) => stampOf(path) === stamp).map(({ path }) => path));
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
