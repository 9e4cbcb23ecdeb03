import { listOwedSlots, wantSlots } from "../../lib/archive/slots.ts";
import { type Model, openModel } from "../../lib/model/model.ts";
import type { Period } from "../../lib/system/time.ts";
import { countOf } from "../../lib/text/shorten.ts";
import type { Context } from "../../workers/context.ts";
import { describeEstimate, estimate } from "../../workers/summarize/estimate.ts";
import { improve } from "../../workers/tick.ts";
import { clearProgress, confirm } from "./foreground.ts";
import { print } from "./terminal.ts";

/** A backfill of more calls than this is worth a question. */
const ASKS_ABOVE = 3;

/** Runs the model's stages for someone at a terminal, and says what came of it. */
export async function improveAndReport(context: Context, range?: Period, yes?: boolean): Promise<void> {
  const { archive, config } = context;
  const model = openModel(archive, config, context.mode);
  if (range) {
    const needed = estimate(archive, model, range);
    const question = describeEstimate(needed, config);
    // What a script asks for by name goes ahead if it is no more than a day's cap.
    const isModest = needed.calls <= (process.stdin.isTTY ? ASKS_ABOVE : config.dailyCallCap);
    if (needed.calls > 0 && (yes || isModest)) console.error(question);
    else if (needed.calls > 0 && !(await confirm(question, false))) return;
    wantSlots(archive, range);
  }
  const { summaries, rollups } = await improve(context, model, range);
  clearProgress();
  if (summaries + rollups > 0) {
    print(
      `Summarised ${countOf(summaries, "entry", "entries")} and ${countOf(rollups, "day")} in ${countOf(model.calls, "call")}.`,
    );
  }
  const left = listOwedSlots(archive, range).length;
  if (left > 0) print(`${countOf(left, "entry is", "entries are")} still plain. \`ccrecall doctor\` says why.`);
  reportFailure(model);
}

/** Nothing is lost when the model fails, so it is no failure of the command. */
export function reportFailure({ failure }: Model): void {
  if (failure)
    console.error(`The model did not answer: ${failure.message}\nThe work stays owed, and is tried again later.`);
}
