import type { Command } from "commander";
import { findDay, isOver } from "../../../lib/archive/days.ts";
import { openModel } from "../../../lib/model/model.ts";
import { readPeriod } from "../../../lib/recall/dates.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { formatDate, localMidnight } from "../../../lib/system/time.ts";
import type { Context } from "../../../workers/context.ts";
import { updateDay } from "../../../workers/log/update-day.ts";
import { rollUpDay } from "../../../workers/rollup/rollup.ts";
import { catchUp } from "../../../workers/tick.ts";
import { inForeground } from "../foreground.ts";
import { improveAndReport, reportFailure } from "../improve.ts";
import { addExamples, print } from "../terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["rollup", "rollup --date yesterday --force"])
    .option("--date <date>", "this day only")
    .option("--force", "write the summary anew, in place of the one that is there (yesterday's, without --date)")
    .action(async ({ date: phrase, force }: { date?: string; force?: boolean }) => {
      const time = phrase === undefined ? localMidnight(Date.now(), -1) : (await readPeriod(phrase, "--date")).from;
      await inForeground(async (context) => {
        await catchUp(context);
        if (phrase === undefined && !force) await improveAndReport(context);
        else await rollUpDate(context, formatDate(time), force ?? false);
      });
    });
}

async function rollUpDate(context: Context, date: string, force: boolean): Promise<void> {
  const day = findDay(context.archive, date);
  if (!day?.stamp) return print(`Nothing is logged for ${date}.`);
  if (!force && !isOver(day)) throw new UsageError(`${date} is not over. Add --force to sum it up so far.`);
  if (!force && day.rollup !== "plain")
    return print(`The summary of ${date} is as it should be. --force writes it anew.`);
  const model = openModel(context.archive, context.config, context.mode);
  if (await rollUpDay(context, model, day, "requested", force)) return print(`Summed up ${date}.`);
  if (day.rollup === "unwritten" || day.rollup === "deleted") updateDay(context, date, { rollup: { force } });
  print(`The model did not sum up ${date}.`);
  reportFailure(model);
}
