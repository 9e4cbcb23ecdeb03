export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** From `from` up to, but not including, `to`; both in milliseconds since the epoch. */
export interface Period {
  from: number;
  to: number;
}

export const ALL_TIME: Period = { from: 0, to: Number.MAX_SAFE_INTEGER };

export function contains(period: Period, time: number): boolean {
  return period.from <= time && time < period.to;
}

export function overlaps(one: Period, other: Period): boolean {
  return one.from < other.to && other.from < one.to;
}

// These take an offset in minutes east of UTC instead of a zone, because loading `Intl` would take a quarter of a
// search's time.

/** `2027-01-02` */
export function formatDate(time: number, offset: number = localOffset(time)): string {
  return new Date(time + offset * MINUTE).toISOString().slice(0, 10);
}

/** `14:02` */
export function formatClock(time: number, offset: number = localOffset(time)): string {
  return new Date(time + offset * MINUTE).toISOString().slice(11, 16);
}

/** `2027-01-02 14:02` */
export function formatMoment(time: number): string {
  return `${formatDate(time)} ${formatClock(time)}`;
}

/** `Sat`, for `2027-01-02` */
export function formatWeekday(date: string): string {
  return new Date(date).toUTCString().slice(0, 3);
}

/** `2 h 15 min` */
export function formatDuration(duration: number): string {
  const minutes = Math.round(duration / MINUTE);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

export function toIso(time: number): string {
  return new Date(time).toISOString();
}

/** The local midnight at the start of the day that is `days` days after `time`. */
export function localMidnight(time: number, days = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime();
}

/** Returns a function that gives the local day of a time. It caches each day, so it is fast for thousands of times. */
export function createDayFinder(): (time: number) => Period & { date: string } {
  const days = new Map<number, Period & { date: string }>();
  return (time) => {
    const utcDay = Math.floor(time / DAY);
    for (let near = utcDay - 1; near <= utcDay; near++) {
      const day = days.get(near);
      if (day && contains(day, time)) return day;
    }
    const day = { from: localMidnight(time), to: localMidnight(time, 1), date: formatDate(time) };
    days.set(Math.floor(day.from / DAY), day);
    return day;
  };
}

/** Minutes east of UTC. */
export function localOffset(time: number): number {
  return -new Date(time).getTimezoneOffset();
}

/** The period's date, unless it is longer than a day. */
export function findOnlyDate({ from, to }: Period): string | undefined {
  return formatDate(from) === formatDate(to - 1) ? formatDate(from) : undefined;
}
