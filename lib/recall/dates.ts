import { UsageError } from "../system/errors.ts";
import { localMidnight, type Period } from "../system/time.ts";

/** The time that a date, or a phrase such as "yesterday", names. `origin` is the flag or argument it came from. */
export async function readPeriod(text: string, origin: string, now: number = Date.now()): Promise<Period> {
  const { parseDate } = await import("chrono-node/en");
  const time = parseDate(text, new Date(now))?.getTime();
  if (!time) throw new UsageError(`${origin} must be a date such as 2027-01-02 or "last Tuesday", but is "${text}".`);
  return { from: localMidnight(time), to: localMidnight(time, 1) };
}
