import type { Command } from "commander";
import { findDay, isOver } from "../../../lib/archive/days.ts";
import { openModel } from "../../../lib/model/model.ts";
import { readPeriod } from "../../../lib/recall/dates.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { findOnlyDate } from "../../../lib/system/time.ts";
import type { Context } from "../../../workers/context.ts";
import { updateDay } from "../../../workers/log/update-day.ts";
import { rollUpDay } from "../../../workers/rollup/rollup.ts";
import { ingestAndLog } from "../../../workers/tick.ts";
import { inForeground } from "../foreground.ts";
import { reportFailure, runModelStagesAndReport } from "../model-stages.ts";
import { addExamples, say } from "../terminal.ts";

interface RollupOptions {
  date?: string;
  force?: boolean;
}

export default function define(command: Command): void {
  addExamples(command, ["rollup", "rollup --date yesterday --force"])
    .option("--date <date>", 'this day only, such as 2027-01-02 or "last Tuesday"')
    .option("--force", "write the summary anew, in place of the one that is there (yesterday's, without --date)")
    .action(rollUp);
}

async function rollUp({ force = false, date: phrase = force ? "yesterday" : undefined }: RollupOptions): Promise<void> {
  const date = phrase === undefined ? undefined : await readDate(phrase);
  await inForeground(async (context) => {
    await ingestAndLog(context);
    if (date) return rollUpDate(context, date, force);
    if (!(await runModelStagesAndReport(context))) say("No day is owed a summary. --date sums up an older one.");
  });
}

async function readDate(phrase: string): Promise<string> {
  const date = findOnlyDate(await readPeriod(phrase, "--date"));
  if (date) return date;
  throw new UsageError(`--date must be one day, but "${phrase}" is longer. \`ccrecall sync --date\` takes a period.`);
}

async function rollUpDate(context: Context, date: string, force: boolean): Promise<void> {
  const day = findDay(context.archive, date);
  if (!day?.stamp) return say(`Nothing is logged for ${date}.`);
  if (!force && !isOver(day)) throw new UsageError(`${date} is not over. Add --force to sum it up so far.`);
  if (!force && day.rollup !== "plain")
    return say(`The summary of ${date} is as it should be. --force writes it anew.`);
  const model = openModel(context.archive, context.config, context.mode);
  if (await rollUpDay(context, model, day, "requested", force)) return say(`Summed up ${date}.`);
  if (day.rollup === "unwritten" || day.rollup === "deleted") updateDay(context, date, { rollup: { force } });
  say(`The model did not sum up ${date}.`);
  reportFailure(model);
}
