import type { Archive } from "../../lib/archive/archive.ts";
import { findAttempt } from "../../lib/archive/attempts.ts";
import { getPlace } from "../../lib/archive/projects.ts";
import { listActiveSessions, listOlderSlots, listPendingSlots, type Slot } from "../../lib/archive/slots.ts";
import { countCallsLeft } from "../../lib/model/budget.ts";
import type { Model } from "../../lib/model/model.ts";
import { findHiddenFrom } from "../../lib/privacy/lists.ts";
import { groupBy } from "../../lib/system/collections.ts";
import type { Period } from "../../lib/system/time.ts";
import { joinBySession, type Stretch, takeAlone } from "./stretches.ts";

const SLOTS_PER_CALL = 8;
/** The cap is running short if the remaining calls would not cover this many more slots of each active session. */
const SLOTS_AHEAD = 16;
/** While the cap is running short, an active session waits until it has this many slots, which share one summary. */
const SLOTS_TO_WAIT_FOR = 8;

/** Plans the calls for the pending slots, or for all slots in `range`. Each gets its own summary if the cap allows. */
export function planPending(archive: Archive, model: Model, cap: number, range?: Period): Stretch[][] {
  const slots = keepSendable(model, listPendingSlots(archive, range));
  const batches = planBatches(archive, slots.map(takeAlone));
  const active = listActiveSessions(archive);
  const needed = batches.length + SLOTS_AHEAD * Math.ceil(active.length / SLOTS_PER_CALL);
  if (range || needed <= countCallsLeft(archive, cap)) return batches;
  const joined = [...groupBy(slots, ({ date }) => date).values()].flatMap((day) => joinBySession(archive, day));
  const canWait = (stretch: Stretch): boolean =>
    active.includes(stretch.session) && stretch.slots.length < SLOTS_TO_WAIT_FOR;
  return planBatches(
    archive,
    joined.filter((stretch) => !canWait(stretch)),
  );
}

/** The calls that give each older session one summary, the latest first. */
export function planHistory(archive: Archive, model: Model): Stretch[][] {
  return planBatches(archive, joinBySession(archive, keepSendable(model, listOlderSlots(archive))));
}

/**
 * Slots that have failed before go in smaller groups, so that one which the model refuses ends up alone. Each private
 * project has calls of its own, and headless runs come last.
 */
function planBatches(archive: Archive, slots: Stretch[]): Stretch[][] {
  const privateOrExcluded = findHiddenFrom(archive, "otherProjects");
  const kindOf = (slot: Slot): string =>
    `${slot.headless} ${privateOrExcluded.indexOf(getPlace(archive, slot.place).project)}`;
  const batches = [...groupBy(slots, (slot) => sizeBatch(archive, slot))].flatMap(([size, ofSize]) =>
    [...groupBy(ofSize, kindOf).values()].flatMap((alike) => splitEvery(alike, size)),
  );
  return batches.sort(([a], [b]) => (a?.headless ?? 0) - (b?.headless ?? 0));
}

function keepSendable(model: Model, slots: Slot[]): Slot[] {
  return slots.filter((slot) => model.acceptsApart(slot.session) && model.isFree(jobOf(slot)));
}

export function jobOf({ session, from }: Slot): string {
  return `slot ${session} ${from}`;
}

export function jobsOf(stretches: Stretch[]): string[] {
  return stretches.flatMap(({ slots }) => slots.map(jobOf));
}

function sizeBatch(archive: Archive, slot: Slot): number {
  const failures = findAttempt(archive, jobOf(slot))?.failures ?? 0;
  return Math.max(1, Math.floor(SLOTS_PER_CALL / 2 ** failures));
}

function splitEvery(slots: Stretch[], size: number): Stretch[][] {
  return Array.from({ length: Math.ceil(slots.length / size) }, (_, n) => slots.slice(n * size, (n + 1) * size));
}
