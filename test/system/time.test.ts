import { tzOffset } from "@date-fns/tz";
import { expect, test, vi } from "vitest";
import { createDayFinder, formatDate, HOUR, localMidnight } from "../../lib/system/time.ts";
import { offsetAt } from "../../lib/timeline/zone.ts";

// Santiago changes its clocks at midnight, and Lord Howe by half an hour, both on the first weekend of April.
const TIMES = Array.from(
  { length: 300 },
  (_, step) => Date.parse("2026-04-02T00:00Z") + (((step * 7) % 300) * HOUR) / 2,
);

test.each(["America/Santiago", "Australia/Lord_Howe"])(
  "remembered days and offsets are right when the clocks change in %s",
  (zone) => {
    vi.stubEnv("TZ", zone);
    expect(TIMES.map(createDayFinder())).toEqual(
      TIMES.map((time) => ({ from: localMidnight(time), to: localMidnight(time, 1), date: formatDate(time) })),
    );
    expect(TIMES.map((time) => offsetAt(zone, time))).toEqual(TIMES.map((time) => tzOffset(zone, new Date(time))));
  },
);
