import { TZDate } from "@date-fns/tz/date";
import { tzOffset } from "@date-fns/tz/tzOffset";
import { remember } from "../system/collections.ts";
import { contains, DAY, HOUR, localOffset, MINUTE, type Period } from "../system/time.ts";

const offsetsAtMidnight = new Map<string, number>();
/** The day that was last given to `learnFromDay`. Its zone's clocks are not changed during it. */
let steadyDay: (ZonedDay & { offset: number }) | undefined;

interface ZonedDay extends Period {
  date: string;
  zone: string;
}

/** A stored day shows its zone's offset. That spares starting `Intl`, which takes a tenth of the time of a small sync. */
export function learnFromDay({ date, zone, from, to }: ZonedDay): void {
  if (to - from === DAY) steadyDay = { date, zone, from, to, offset: (Date.parse(date) - from) / MINUTE };
}

export function currentZone(): string {
  const zone: string | undefined = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const now = Date.now();
  // A TZ such as "EST5" or a copied /etc/localtime gives no name, and "GMT+3" gives one with the opposite sign.
  return zone && offsetAt(zone, now) === localOffset(now) ? zone : formatOffset(localOffset(now));
}

export function isZone(name: string): boolean {
  return name === steadyDay?.zone || !Number.isNaN(offsetAt(name, 0));
}

/** Minutes east of UTC. */
export function offsetAt(zone: string, time: number): number {
  if (zone === steadyDay?.zone && contains(steadyDay, time)) return steadyDay.offset;
  // Asking `Intl` is slow, and no zone's clocks are changed and changed back within a day.
  const midnight = time - (time % DAY);
  const before = offsetAtMidnight(zone, midnight);
  return before === offsetAtMidnight(zone, midnight + DAY) ? before : tzOffset(zone, new Date(time));
}

/** When the zone's clocks show this many minutes past the midnight that begins `date`. */
export function timeAt(zone: string, date: string, minutes: number): number {
  if (zone === steadyDay?.zone && date === steadyDay.date && minutes < 24 * 60)
    return steadyDay.from + minutes * MINUTE;
  // `TZDate` is slow, and only needed around a change of the clocks.
  const clock = Date.parse(date) + minutes * MINUTE;
  const offset = offsetAt(zone, clock - DAY);
  if (Number.isInteger(offset) && offset === offsetAt(zone, clock + DAY)) return clock - offset * MINUTE;
  const [year = 0, month = 0, day = 0] = date.split("-").map(Number);
  return new TZDate(year, month - 1, day, 0, minutes, zone).getTime();
}

export function periodOfDay(zone: string, date: string): Period {
  return { from: timeAt(zone, date, 0), to: timeAt(zone, date, 24 * 60) };
}

/** Whether the clocks show this time twice, because they are put back. */
export function isRepeatedTime(zone: string, time: number): boolean {
  const before = offsetAt(zone, time - 2 * HOUR);
  const after = offsetAt(zone, time + 2 * HOUR);
  const shift = (before - after) * MINUTE;
  return shift > 0 && offsetAt(zone, time - shift) !== offsetAt(zone, time + shift);
}

/** `+01:00` */
export function formatOffset(offset: number): string {
  return (offset < 0 ? "-" : "+") + new Date(Math.abs(offset) * MINUTE).toISOString().slice(11, 16);
}

function offsetAtMidnight(zone: string, time: number): number {
  return remember(offsetsAtMidnight, `${zone} ${time}`, () => tzOffset(zone, new Date(time)));
}
