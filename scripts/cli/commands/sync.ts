import { type Command, Option } from "commander";
import { findDay } from "../../../lib/archive/days.ts";
import { countHistory } from "../../../lib/archive/sessions.ts";
import { readPeriod } from "../../../lib/recall/dates.ts";
import { findAllTranscripts } from "../../../lib/sources/sources.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { paths } from "../../../lib/system/paths.ts";
import { ALL_TIME, findOnlyDate, HOUR, type Period } from "../../../lib/system/time.ts";
import { countOf } from "../../../lib/text/shorten.ts";
import { listConflictCopies } from "../../../lib/timeline/conflicts.ts";
import type { Context } from "../../../workers/context.ts";
import { updateDay } from "../../../workers/log/update-day.ts";
import { reopenDay } from "../../../workers/summarize/reopen.ts";
import { ingestAndLog, linkCommitsAndThreads } from "../../../workers/tick.ts";
import { inForeground } from "../foreground.ts";
import { addExamples, say, sayAside } from "../terminal.ts";

interface SyncOptions {
  backfill?: string;
  date?: string;
  history?: boolean;
  force?: boolean;
  llm: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

export default function define(command: Command): void {
  addExamples(command, ["sync", "sync --history --dry-run", "sync --backfill 48", "sync --date yesterday"])
    .addOption(
      new Option("--history", "summarise each older session once, as a whole, the latest first").conflicts([
        "backfill",
        "date",
        "llm",
      ]),
    )
    .option("--backfill <hours>", 'also summarise this many past hours, or "all"')
    .addOption(
      new Option(
        "--date <date>",
        "summarise this day or period; a single day's file is written again if it is gone",
      ).conflicts("backfill"),
    )
    .addOption(new Option("--force", "with --date, summarise that day again; your edits are kept").conflicts("llm"))
    .option("--no-llm", "log without calling the model")
    .option("--dry-run", "say what would be done, and change nothing")
    .option("-y, --yes", "start --history or a large backfill without asking")
    .action(sync);
}

async function sync(options: SyncOptions): Promise<void> {
  const range = await readRange(options);
  if (options.force && !(options.date && range && findOnlyDate(range)))
    throw new UsageError("--force summarises one day again. Name that day with --date.");
  if (options.dryRun) return (await import("../dry-run.ts")).dryRun(range, options);
  await inForeground(async (context) => {
    const { events } = await ingestAndLog(context, { isWholePass: true });
    if (options.date && range) restoreDay(context, range);
    if (options.force && range) reopenDay(context, range);
    for (const copy of listConflictCopies()) sayAside(`A sync tool's conflict copy is not searched: ${copy}`);
    say(describeIngested(context, events));
    if (options.history) await (await import("../history.ts")).summarizeHistory(context, options.yes);
    else if (options.llm)
      await (await import("../model-stages.ts")).runModelStagesAndReport(context, range, options.yes || options.force);
    else await linkCommitsAndThreads(context);
  });
}

async function readRange({ backfill, date }: SyncOptions): Promise<Period | undefined> {
  if (date !== undefined) return readPeriod(date, "--date");
  if (backfill === undefined) return undefined;
  if (backfill.toLowerCase() === "all") return ALL_TIME;
  const hours = Number(backfill.replace(/h$/i, ""));
  if (!(hours > 0)) throw new UsageError(`--backfill must be a number of hours or "all", but is "${backfill}".`);
  return { ...ALL_TIME, from: Math.max(0, Math.round(Date.now() - hours * HOUR)) };
}

function restoreDay(context: Context, range: Period): void {
  const date = findOnlyDate(range);
  if (date && findDay(context.archive, date)) updateDay(context, date, { restore: true });
}

export function describeIngested({ archive }: Context, events: number): string {
  const { sessions } = countHistory(archive);
  if (sessions === 0) return explainEmptyLog();
  const news = events > 0 ? `Read ${countOf(events, "new event")}.` : "Nothing new.";
  return `${news} The log holds ${countOf(sessions, "session")}, in ${paths.timeline}.`;
}

function explainEmptyLog(): string {
  const found = findAllTranscripts().length;
  return found === 0
    ? `No sessions yet in ${paths.transcripts}. The log begins with your next one.`
    : `Found ${countOf(found, "transcript")}, but no work to log. Excluded projects and forgotten sessions are left out.`;
}
