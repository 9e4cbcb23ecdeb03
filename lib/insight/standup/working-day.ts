import { findLatestWorkTime } from "../../archive/activity.ts";
import type { Archive } from "../../archive/archive.ts";
import { findLatestCommitTime } from "../../archive/commits.ts";
import type { Scope } from "../../archive/scope.ts";
import { countHours } from "../../sessions/hours.ts";
import { localMidnight, type Period } from "../../system/time.ts";

/** With less active time than this, a Saturday or Sunday is no working day. */
const WEEKEND_MINUTES = 60;
/** How many days before a weekend's bit of work its working day may lie. */
const REACH = 4;

/**
 * The latest day before today with the user's own work. If that is a little work at a weekend, the period begins with
 * the working day before it.
 */
export function findLastWorkingDay(archive: Archive, scope: Scope): Period | undefined {
  const findDayBefore = (to: number): Period | undefined => {
    const before = { ...scope, to };
    const time = Math.max(findLatestWorkTime(archive, before) ?? 0, findLatestCommitTime(archive, before) ?? 0);
    return time === 0 ? undefined : { from: localMidnight(time), to: localMidnight(time, 1) };
  };
  const latest = findDayBefore(localMidnight(Date.now()));
  if (!latest) return undefined;
  const earliest = localMidnight(latest.from, -REACH);
  for (let day: Period | undefined = latest; day && day.from >= earliest; day = findDayBefore(day.from)) {
    const isWeekday = new Date(day.from).getDay() % 6 !== 0;
    if (isWeekday || countHours(archive, { ...scope, ...day }).minutes >= WEEKEND_MINUTES)
      return { from: day.from, to: latest.to };
  }
  return latest;
}
