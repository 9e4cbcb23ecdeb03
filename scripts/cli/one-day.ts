import { formatDate, type Period } from "../../lib/system/time.ts";

/** The period's date, unless it is longer than a day. */
export function findOnlyDate({ from, to }: Period): string | undefined {
  return formatDate(from) === formatDate(to - 1) ? formatDate(from) : undefined;
}
