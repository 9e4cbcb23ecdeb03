import type { Archive } from "../../lib/archive/archive.ts";
import { type Day, findDay, findDayAt, markDayDue, saveDay } from "../../lib/archive/days.ts";
import { listEventMoments } from "../../lib/archive/events.ts";
import { rowId } from "../../lib/archive/ids.ts";
import { markLogged, type Session } from "../../lib/archive/sessions.ts";
import { growSlot, hasEntryWithoutSlot, listDaySlots } from "../../lib/archive/slots.ts";
import { groupBy, remember, sum } from "../../lib/system/collections.ts";
import { stampOf } from "../../lib/system/files.ts";
import { contains, DAY, formatDate, HOUR, localOffset, MINUTE, type Period } from "../../lib/system/time.ts";
import { dayFilePath, listEntries, tryReadingDayFile } from "../../lib/timeline/day-file.ts";
import type { ClockPeriod } from "../../lib/timeline/heading.ts";
import { currentZone, learnFromDay, offsetAt, periodOfDay } from "../../lib/timeline/zone.ts";
import type { Context } from "../context.ts";

/** Work from this long before the first run on is summarised without being asked for. */
const LOOK_BACK = 12 * HOUR;

interface TimeSlot extends ClockPeriod {
  date: string;
}

export function assignSlots(context: Context, sessions: Session[]): void {
  const { archive, identity } = context;
  const slotAt = createCalendar(context);
  for (const { id: session, logged, events, machine } of sessions) {
    const moments = listEventMoments(archive, rowId(session, logged), rowId(session, events - 1));
    for (const [slot, group] of groupBy(moments, ([, time]) => slotAt(time))) {
      const [firstEvent = 0, , place = 0] = group[0] ?? [];
      const lastEvent = group.at(-1)?.[0] ?? firstEvent;
      const times = group.map(([, time]) => time).sort((a, b) => a - b);
      const headless = Number(group.every(([, , , headless]) => headless));
      const shouldSummarize = Number(!machine && slot.to > identity.firstRun - LOOK_BACK);
      growSlot(archive, {
        ...slot,
        session,
        place,
        headless,
        firstEvent,
        lastEvent,
        firstTime: times[0] ?? slot.from,
        lastTime: times.at(-1) ?? slot.from,
        events: sum(group, ([, , , , lateChanges]) => 1 + lateChanges),
        shouldSummarize,
      });
      markDayDue(archive, slot.date);
    }
    markLogged(archive, session, events);
  }
}

export function newDay(date: string, zone: string): Day {
  return {
    date,
    zone,
    ...periodOfDay(zone, date),
    stamp: null,
    dueAt: null,
    additions: 0,
    rollup: "unwritten",
    stitched: 0,
  };
}

/**
 * Returns a function that gives the slot of a time. A slot that exists, in the archive or in a file, keeps its time
 * and new ones fit around it: so a change of zone or bucket moves and doubles nothing.
 */
function createCalendar({ archive, config }: Context): (time: number) => TimeSlot {
  const slotsByDate = new Map<string, TimeSlot[]>();
  const slotsOf = (date: string): TimeSlot[] => remember(slotsByDate, date, () => listKnownSlots(archive, date));
  let latest: TimeSlot | undefined;
  return (time) => {
    if (latest && contains(latest, time)) return latest;
    // In some zone, this time is on each of these dates.
    const nearby = [time - DAY, time, time + DAY].flatMap((near) => slotsOf(formatDate(near, 0)));
    latest = nearby.find((slot) => contains(slot, time));
    if (latest) return latest;
    const day = dayAt(archive, time, nearby);
    learnFromDay(day);
    const offset = contains(day, time) ? offsetAt(day.zone, time) : localOffset(time);
    latest = { ...fitSlot(time, offset, config.bucketMinutes, nearby), offset, date: day.date };
    slotsOf(day.date).push(latest);
    return latest;
  };
}

/** The day that the clocks here show, unless later work in the zone of a known day says that the journey came afterwards. */
function dayAt(archive: Archive, time: number, nearby: TimeSlot[]): Day {
  const known = findDayAt(archive, time, formatDate(time, 0));
  const stayed = ({ date, from, offset }: TimeSlot): boolean =>
    date === known?.date && from > time && offset === offsetAt(known.zone, from);
  if (known && nearby.some(stayed)) return known;
  const date = formatDate(time);
  const day = findDay(archive, date) ?? newDay(date, currentZone());
  saveDay(archive, day);
  return day;
}

/** Files outlive an archive, so a day that only a file knows of is taken in here. */
function listKnownSlots(archive: Archive, date: string): TimeSlot[] {
  const stored = listDaySlots(archive, date).map(({ from, to, offset }) => ({ from, to, offset, date }));
  const day = findDay(archive, date);
  const isIndexed = day?.stamp && day.stamp === stampOf(dayFilePath(date));
  if (isIndexed && !hasEntryWithoutSlot(archive, date)) return stored;
  const file = tryReadingDayFile(date, day?.zone);
  if (!file) return stored;
  if (!day) saveDay(archive, newDay(date, file.zone));
  const written = listEntries(file).filter(({ from, to }) => to - from <= HOUR);
  return [
    ...stored,
    ...written.map(({ from, to, offset }) => ({ from, to, date, offset: offset ?? offsetAt(file.zone, from) })),
  ];
}

function fitSlot(time: number, offset: number, bucketMinutes: number, taken: Period[]): Period {
  const length = bucketMinutes * MINUTE;
  const start = time - ((time + offset * MINUTE) % length);
  return {
    from: Math.max(start, ...taken.map(({ to }) => to).filter((to) => to <= time)),
    to: Math.min(start + length, ...taken.map(({ from }) => from).filter((from) => from > time)),
  };
}
