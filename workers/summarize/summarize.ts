import type { Allowance } from "../../lib/archive/calls.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import type { Model } from "../../lib/model/model.ts";
import { remember } from "../../lib/system/collections.ts";
import type { Period } from "../../lib/system/time.ts";
import { isWritable } from "../../lib/timeline/day-file.ts";
import type { Context } from "../context.ts";
import { jobOf, jobsOf, planPending } from "./batches.ts";
import { checkAnswers } from "./check-answers.ts";
import { formatEntries, showSlots } from "./material.ts";
import { instructions, reply } from "./prompt.ts";
import { storeSummaries } from "./store.ts";
import { refresh, type Stretch } from "./stretches.ts";

/**
 * Has the model summarise the finished slots that are pending, or all in `range`. Returns how many summaries it wrote.
 */
export function summarize(context: Context, model: Model, range?: Period): Promise<number> {
  const batches = planPending(context.archive, model, context.config.dailyCallCap, range);
  return summarizeBatches(context, model, batches, range !== undefined);
}

/** Returns how many summaries it wrote. What the user has requested is not capped. */
export async function summarizeBatches(
  context: Context,
  model: Model,
  batches: Stretch[][],
  isRequested: boolean,
): Promise<number> {
  const { archive, reporter } = context;
  const writable = new Map<string, boolean>();
  const canWrite = (slot: Slot): boolean =>
    model.isFree(jobOf(slot)) && remember(writable, slot.date, () => isWritable(slot.date));
  let written = 0;
  for (const [index, planned] of batches.entries()) {
    const allowance: Allowance = isRequested ? "requested" : planned[0]?.headless ? "headless" : "automatic";
    if (!model.canAsk(allowance)) break;
    reporter.progress("Summarising", index, batches.length);
    const batch = planned.flatMap((stretch) => refresh(archive, stretch, canWrite));
    if (batch.length > 0) written += await summarizeBatch(context, model, batch, allowance);
  }
  return written;
}

async function summarizeBatch(context: Context, model: Model, slots: Stretch[], allowance: Allowance): Promise<number> {
  const shown = showSlots(context.archive, model, slots);
  let written = 0;
  await model.ask({
    purpose: "summary",
    allowance,
    jobs: jobsOf(slots),
    instructions: instructions(context.config.summaryLanguage),
    material: formatEntries(shown),
    reply,
    use({ entries }) {
      const answered = checkAnswers(shown, entries).flatMap((answer, index) =>
        answer ? [{ ...(slots[index] as Stretch), ...answer }] : [],
      );
      storeSummaries(context, answered);
      written = answered.length;
      const done = new Set(jobsOf(answered));
      return jobsOf(slots).filter((job) => !done.has(job));
    },
  });
  return written;
}
