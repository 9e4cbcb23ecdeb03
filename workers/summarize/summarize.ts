import type { Allowance } from "../../lib/archive/calls.ts";
import { findSlot, type Slot } from "../../lib/archive/slots.ts";
import type { Model } from "../../lib/model/model.ts";
import { groupBy } from "../../lib/system/collections.ts";
import type { Period } from "../../lib/system/time.ts";
import { isWritable } from "../../lib/timeline/day-file.ts";
import type { Context } from "../context.ts";
import { updateDay } from "../log/update-day.ts";
import { jobOf, listSendableSlots, planBatches } from "./batches.ts";
import { checkAnswers } from "./check-answers.ts";
import { formatEntries, showSlots } from "./material.ts";
import { instructions, reply } from "./prompt.ts";

/** Has the model write the closed slots that are pending: the wanted ones, or all in `range`. Returns how many it wrote. */
export async function summarize(context: Context, model: Model, range?: Period): Promise<number> {
  const { archive, reporter } = context;
  const byDate = groupBy(listSendableSlots(archive, model, range), (slot) => slot.date);
  const batches = planBatches(
    archive,
    [...byDate].flatMap(([date, slots]) => (isWritable(date) ? slots : [])),
  );
  let written = 0;
  for (const [index, planned] of batches.entries()) {
    const allowance: Allowance = range ? "requested" : planned[0]?.headless ? "headless" : "automatic";
    if (!model.canAsk(allowance)) break;
    reporter.progress("Summarising", index, batches.length);
    // Another process, or the user, may have seen to some of them meanwhile.
    const batch = planned
      .flatMap((slot) => findSlot(archive, slot) ?? [])
      .filter((slot) => slot.state === "plain" && model.isFree(jobOf(slot)));
    if (batch.length > 0) written += await summarizeBatch(context, model, batch, allowance);
  }
  return written;
}

async function summarizeBatch(context: Context, model: Model, slots: Slot[], allowance: Allowance): Promise<number> {
  const shown = showSlots(context.archive, model, slots);
  let written = 0;
  await model.ask({
    purpose: "summary",
    allowance,
    jobs: slots.map(jobOf),
    instructions: instructions(context.config.summaryLanguage),
    material: formatEntries(shown),
    reply,
    use({ entries }) {
      const answered = checkAnswers(shown, entries).flatMap((answer, index) =>
        answer ? [{ ...(slots[index] as Slot), ...answer }] : [],
      );
      for (const [date, summaries] of groupBy(answered, (slot) => slot.date)) updateDay(context, date, { summaries });
      written = answered.length;
      const done = new Set(answered.map(jobOf));
      return slots.map(jobOf).filter((job) => !done.has(job));
    },
  });
  return written;
}
