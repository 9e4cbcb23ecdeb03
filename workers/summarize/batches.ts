import type { Archive } from "../../lib/archive/archive.ts";
import { findAttempt } from "../../lib/archive/attempts.ts";
import { getPlace } from "../../lib/archive/projects.ts";
import { listPendingSlots, type Slot } from "../../lib/archive/slots.ts";
import type { Model } from "../../lib/model/model.ts";
import { findHiddenFrom } from "../../lib/privacy/lists.ts";
import { groupBy } from "../../lib/system/collections.ts";
import type { Period } from "../../lib/system/time.ts";

const SLOTS_PER_CALL = 8;

/**
 * Slots that have failed before go in smaller groups, so that one which the model will not touch ends up alone.
 * Each private project has calls of its own, and headless runs come last.
 */
export function planBatches(archive: Archive, slots: Slot[]): Slot[][] {
  const privateOrExcluded = findHiddenFrom(archive, "otherProjects");
  const kindOf = (slot: Slot): string =>
    `${slot.headless} ${privateOrExcluded.indexOf(getPlace(archive, slot.place).project)}`;
  const batches = [...groupBy(slots, (slot) => sizeBatch(archive, slot))].flatMap(([size, ofSize]) =>
    [...groupBy(ofSize, kindOf).values()].flatMap((alike) => splitEvery(alike, size)),
  );
  return batches.sort(([a], [b]) => (a?.headless ?? 0) - (b?.headless ?? 0));
}

export function listSendableSlots(archive: Archive, model: Model, range?: Period): Slot[] {
  const pending = listPendingSlots(archive, range);
  return pending.filter((slot) => model.acceptsApart(slot.session) && model.isFree(jobOf(slot)));
}

export function jobOf({ session, from }: Slot): string {
  return `slot ${session} ${from}`;
}

function sizeBatch(archive: Archive, slot: Slot): number {
  const failures = findAttempt(archive, jobOf(slot))?.failures ?? 0;
  return Math.max(1, Math.floor(SLOTS_PER_CALL / 2 ** failures));
}

function splitEvery(slots: Slot[], size: number): Slot[][] {
  return Array.from({ length: Math.ceil(slots.length / size) }, (_, n) => slots.slice(n * size, (n + 1) * size));
}
