import { formatClock, MINUTE, type Period } from "../system/time.ts";
import { formatOffset, isRepeatedTime, offsetAt, timeAt } from "./zone.ts";

const SLOT_HEADING = /^##\s+(\d\d?):(\d\d)\s*[–—~-]+\s*(\d\d?):(\d\d)(?:\s*\(?(?:UTC|GMT)?([+-]\d\d:\d\d))?/;

export interface ClockPeriod extends Period {
  /** Of its clock times, in minutes east of UTC. */
  offset: number;
}

export function isSlotHeading(line: string): boolean {
  return SLOT_HEADING.test(line);
}

/** `## 14:00–14:15`, with the offset if the day's zone alone would not tell when that was. */
export function formatSlotHeading({ from, to, offset }: ClockPeriod, zone: string): string {
  const isUnclear = offset !== offsetAt(zone, from) || isRepeatedTime(zone, from);
  return `## ${formatClock(from, offset)}–${formatClock(to, offset)}${isUnclear ? ` (UTC${formatOffset(offset)})` : ""}`;
}

export function readSlotHeading(heading: string, zone: string, date: string): ClockPeriod | undefined {
  const [found, fromHour, fromMinute, toHour, toMinute, offset] = heading.match(SLOT_HEADING) ?? [];
  if (!found) return undefined;
  const start = Number(fromHour) * 60 + Number(fromMinute);
  const end = Number(toHour) * 60 + Number(toMinute);
  const from = offset ? Date.parse(`${date}T00:00${offset}`) + start * MINUTE : timeAt(zone, date, start);
  // The day's last slot ends at 00:00.
  const to = from + (end > start ? end - start : end + 24 * 60 - start) * MINUTE;
  return { from, to, offset: start + (Date.parse(date) - from) / MINUTE };
}
