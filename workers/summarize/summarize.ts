import type { Archive } from "../../lib/archive/archive.ts";
import { findAttempt } from "../../lib/archive/attempts.ts";
import type { Allowance } from "../../lib/archive/calls.ts";
import { listSlotEvents } from "../../lib/archive/events.ts";
import { touchesProjects } from "../../lib/archive/hide.ts";
import { findEntryBefore } from "../../lib/archive/notes.ts";
import { getPlace } from "../../lib/archive/projects.ts";
import { findSlot, listOwedSlots, type Slot } from "../../lib/archive/slots.ts";
import { writeDigest } from "../../lib/insight/digest.ts";
import type { Model } from "../../lib/model/model.ts";
import { quote } from "../../lib/model/reply.ts";
import { findGuardedProjects } from "../../lib/privacy/lists.ts";
import { groupBy } from "../../lib/system/collections.ts";
import type { Period } from "../../lib/system/time.ts";
import { shorten } from "../../lib/text/shorten.ts";
import { isWritable } from "../../lib/timeline/day-file.ts";
import type { Context } from "../context.ts";
import { updateDay } from "../log/update-day.ts";
import { instructions, reply } from "./prompt.ts";

const SLOTS_PER_CALL = 8;
export const DIGEST_BYTES = 3600;
const PREVIOUS_LENGTH = 200;

/** Has the model write the closed slots that are owed: the wanted ones, or all in `range`. Returns how many it wrote. */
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

export function listSendableSlots(archive: Archive, model: Model, range?: Period): Slot[] {
  const owed = listOwedSlots(archive, range);
  return owed.filter((slot) => model.acceptsApart(slot.session) && model.isFree(jobOf(slot)));
}

export function jobOf({ session, from }: Slot): string {
  return `slot ${session} ${from}`;
}

/**
 * Slots that have failed before go in smaller groups, so that one which the model will not touch ends up alone.
 * Each private project has calls of its own.
 */
export function planBatches(archive: Archive, slots: Slot[]): Slot[][] {
  const sizeFor = (slot: Slot): number =>
    Math.max(1, SLOTS_PER_CALL >> Math.min(8, findAttempt(archive, jobOf(slot))?.failures ?? 0));
  const guarded = findGuardedProjects(archive);
  const batches: Slot[][] = [];
  for (const alike of groupBy(
    slots,
    (slot) => `${slot.headless} ${sizeFor(slot)} ${guarded.indexOf(getPlace(archive, slot.place).project)}`,
  ).values()) {
    const size = sizeFor(alike[0] as Slot);
    for (let start = 0; start < alike.length; start += size) batches.push(alike.slice(start, start + size));
  }
  return batches.sort(([a], [b]) => (a?.headless ?? 0) - (b?.headless ?? 0));
}

async function summarizeBatch(context: Context, model: Model, slots: Slot[], allowance: Allowance): Promise<number> {
  let written = 0;
  await model.ask({
    purpose: "summary",
    allowance,
    jobs: slots.map(jobOf),
    instructions: instructions(context.config.summaryLanguage),
    material: slots.map((slot, index) => describeSlot(context.archive, slot, index + 1, slots[index - 1])).join("\n"),
    reply,
    use({ entries }) {
      const answered = slots.flatMap((slot, index) => {
        const entry = entries.find(({ n }) => n === index + 1);
        return entry
          ? [{ ...slot, headline: entry.summary, tags: entry.tags.map((tag) => tag.replaceAll(",", " ")) }]
          : [];
      });
      for (const [date, summaries] of groupBy(answered, (slot) => slot.date)) updateDay(context, date, { summaries });
      written = answered.length;
      const done = new Set(answered.map(jobOf));
      return slots.map(jobOf).filter((job) => !done.has(job));
    },
  });
  return written;
}

function describeSlot(archive: Archive, slot: Slot, number: number, above?: Slot): string {
  const { label, branch, project } = getPlace(archive, slot.place);
  const guarded = findGuardedProjects(archive);
  const isMixed = touchesProjects(
    archive,
    slot.session,
    guarded.filter((other) => other !== project),
  );
  const earlier = isMixed ? undefined : findEntryBefore(archive, slot.session, slot.from);
  const previous = earlier?.project === label ? earlier : undefined;
  const events = listSlotEvents(archive, slot).filter(
    ({ place }) => !guarded.includes(project) || getPlace(archive, place).project === project,
  );
  const follows = previous && above?.session === slot.session && above.from === previous.from;
  const before = follows ? `see entry ${number - 1}` : previous && shorten(previous.text, PREVIOUS_LENGTH);
  const head = quote(
    [`project: ${shorten(`${label} ${branch}`, 100)}`, ...(before ? [`before: ${before}`] : [])].join("\n"),
  );
  const digest = writeDigest(events, DIGEST_BYTES - Buffer.byteLength(head));
  return `<entry n="${number}">\n${head}\n${digest}\n</entry>`;
}
