import type { Archive } from "../../lib/archive/archive.ts";
import { listSlotEvents, type StoredEvent } from "../../lib/archive/events.ts";
import { findSlot, listSlotProjects, type Slot } from "../../lib/archive/slots.ts";
import { best, groupBy, sum } from "../../lib/system/collections.ts";
import type { Period } from "../../lib/system/time.ts";

/**
 * What one summary covers: a slot, or several slots of one session. Its own fields are those of the slot whose entry
 * gets the summary.
 */
export interface Stretch extends Slot {
  /** All the slots, including this one, in order of time. */
  slots: Slot[];
  /** The period from the first slot to the last, if there are several. */
  span?: Period;
}

export function takeAlone(slot: Slot): Stretch {
  return { ...slot, slots: [slot] };
}

/**
 * Joins the slots of each session. Slots are joined only if they touch the same projects, so that a project which is
 * made private later is not described in another project's entry.
 */
export function joinBySession(archive: Archive, slots: Slot[]): Stretch[] {
  const groups = groupBy(slots, (slot) => `${slot.session} ${listSlotProjects(archive, slot)}`);
  return [...groups.values()].flatMap(join);
}

export function listStretchEvents(archive: Archive, { slots }: Stretch): StoredEvent[] {
  return slots.flatMap((slot) => listSlotEvents(archive, slot));
}

/**
 * Rereads the stretch, and drops the slots that another process has summarised, or the user edited, since it was
 * planned.
 */
export function refresh(archive: Archive, { slots }: Stretch, canWrite: (slot: Slot) => boolean): Stretch[] {
  const current = slots.flatMap((slot) => findSlot(archive, slot) ?? []);
  return join(current.filter((slot) => slot.state === "plain" && canWrite(slot)));
}

/** Whether its slots are still as the model saw them. */
export function isUnchanged(archive: Archive, { slots }: Stretch): boolean {
  return slots.every((slot) => {
    const now = findSlot(archive, slot);
    return now?.state === "plain" && now.events === slot.events;
  });
}

/** The summary goes to the last slot of the day on which most of the work was done. */
function join(unsorted: Slot[]): Stretch[] {
  const slots = unsorted.toSorted((a, b) => a.from - b.from);
  const days = [...groupBy(slots, ({ date }) => date).values()];
  const holder = best(days, (day) => sum(day, ({ events }) => events))?.at(-1);
  const [first, last] = [slots[0], slots.at(-1)];
  if (!holder || !first || !last) return [];
  return [{ ...holder, slots, span: first === last ? undefined : { from: first.from, to: last.to } }];
}
