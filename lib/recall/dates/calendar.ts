import { addDays } from "date-fns/addDays";
import { addMonths } from "date-fns/addMonths";
import { startOfISOWeek } from "date-fns/startOfISOWeek";
import { ALL_TIME, DAY, HOUR, localMidnight, MINUTE, type Period } from "../../system/time.ts";
import { FEW, type Meaning, type Unit } from "./vocabulary.ts";

const MONTHS_IN = { month: 1, quarter: 3, year: 12 };
const FEW_AT_MOST = 6;
// Far enough to find a 29 February.
const MAX_CYCLES_BACK = 8;

/** The period that is meant, or nothing if the calendar has no such date. */
export function findPeriod(meaning: Meaning, now: number): Period | undefined {
  const cycle = findCycle(meaning);
  if (!cycle) return placePeriod(meaning, now);
  for (let back = 0; back <= MAX_CYCLES_BACK; back++) {
    const period = placePeriod(meaning, addUnits(now, cycle, -back));
    if (period && (meaning.over ? period.to : period.from) <= now) return period;
  }
  return undefined;
}

/** How often the time comes round, if the words leave open which one they mean. */
export function findCycle({ unit, year, month, day, weekday }: Meaning): Unit | undefined {
  if (year) return undefined;
  if (month) return unit === "year" ? undefined : "year";
  if (unit) return undefined;
  if (day) return "month";
  return weekday ? "week" : undefined;
}

/** Days and longer units keep the time on the clock, and a month after 31 January is the end of February. */
export function addUnits(time: number, unit: Unit, count: number): number {
  if (isOnClock(unit)) return time + count * (unit === "hour" ? HOUR : MINUTE);
  if (unit === "day" || unit === "week") return addDays(time, count * (unit === "week" ? 7 : 1)).getTime();
  return addMonths(time, count * MONTHS_IN[unit]).getTime();
}

export function spanDays(time: number, days = 1): Period {
  return { from: localMidnight(time), to: localMidnight(time, days) };
}

function placePeriod(meaning: Meaning, now: number): Period | undefined {
  const whole = placeWhole(meaning, now);
  if (!whole) return undefined;
  const { wholeWeek, part, hours, clock, zone } = meaning;
  if (clock !== undefined) return placeInstant(whole.from, clock, zone);
  if (hours && countDays(whole) === 1) {
    return { from: new Date(whole.from).setHours(hours[0]), to: new Date(whole.from).setHours(hours[1]) };
  }
  const period = wholeWeek ? spanUnit(whole.from, "week") : whole;
  return part ? takeThird(period, ["early", "mid", "late"].indexOf(part)) : period;
}

function placeWhole(meaning: Meaning, now: number): Period | undefined {
  const { unit, offset, ago, within, year, month, months, day, weekday, days } = meaning;
  if (unit && within) return spanBack(now, unit, within === FEW ? FEW_AT_MOST : within, 0);
  if (unit && ago === FEW) return spanBack(now, unit, FEW_AT_MOST, 1);
  const time = unit ? addUnits(now, unit, offset ?? -(ago ?? 0)) : now;
  const date = new Date(time);
  const fullYear = year ?? date.getFullYear();
  const monthIndex = month === undefined ? date.getMonth() : month - 1;
  if (day !== undefined) {
    const first = new Date(fullYear, monthIndex, day);
    return first.getMonth() === monthIndex && first.getDate() === day ? spanDays(first.getTime(), days) : undefined;
  }
  if (month !== undefined) return month >= 1 && month <= 12 ? spanMonths(fullYear, monthIndex, months ?? 1) : undefined;
  if (year) return spanMonths(year, 0, 12);
  if (weekday && (!unit || unit === "week")) {
    return spanDays(localMidnight(spanUnit(time, "week").from, weekday - 1), days);
  }
  if (!unit) return undefined;
  return spanUnit(time, ago && !isOnClock(unit) ? "day" : unit);
}

function spanUnit(time: number, unit: Unit): Period {
  const date = new Date(time);
  if (isOnClock(unit)) return { from: time, to: addUnits(time, unit, 1) };
  if (unit === "day") return spanDays(time);
  if (unit === "week") return spanDays(startOfISOWeek(time).getTime(), 7);
  const months = MONTHS_IN[unit];
  return spanMonths(date.getFullYear(), date.getMonth() - (date.getMonth() % months), months);
}

function spanMonths(year: number, monthIndex: number, months: number): Period {
  return { from: new Date(year, monthIndex).getTime(), to: new Date(year, monthIndex + months).getTime() };
}

function spanBack(now: number, unit: Unit, furthest: number, nearest: number): Period {
  const from = Math.max(ALL_TIME.from, addUnits(now, unit, -furthest));
  const last = addUnits(now, unit, -nearest);
  return isOnClock(unit) ? { from, to: last + 1 } : { from: localMidnight(from), to: localMidnight(last, 1) };
}

function placeInstant(midnight: number, clock: number, zone: number | undefined): Period {
  const date = new Date(midnight);
  const from =
    zone === undefined
      ? date.setHours(0, 0, 0, clock)
      : Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) + clock - zone * MINUTE;
  return { from, to: from + 1 };
}

/** A month divides after the 10th and the 20th, and anything longer between months. A day stays whole. */
function takeThird(period: Period, third: number): Period {
  const days = countDays(period);
  if (days < 7) return period;
  const cut = (index: number): number =>
    days > 31
      ? addUnits(period.from, "month", index * Math.round(days / 91))
      : localMidnight(period.from, index * (days > 7 ? 10 : 2));
  return { from: cut(third), to: third === 2 ? period.to : cut(third + 1) };
}

function countDays({ from, to }: Period): number {
  return Math.round((to - from) / DAY);
}

export function isOnClock(unit: Unit | undefined): unit is "minute" | "hour" {
  return unit === "minute" || unit === "hour";
}
