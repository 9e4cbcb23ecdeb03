import { formatMoment } from "../system/time.ts";
import type { Hit } from "./hit.ts";

/** A day's summary and the notes beside it belong to their file's date, whatever the zone is now. */
export function formatWhen({ kind, time, file }: Hit): string {
  return (kind === "day" || kind === "note") && file ? file.slice(0, 10) : formatMoment(Date.parse(time));
}
