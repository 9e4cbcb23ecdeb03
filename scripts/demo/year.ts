import { createHash } from "node:crypto";
import { isWeekend, subDays } from "date-fns";
import { formatClock, HOUR, MINUTE } from "../../lib/system/time.ts";
import { commit } from "./week.ts";
import type { WorkDay } from "./write-days.ts";

const DAYS = 370;
const SLOT = 15 * MINUTE;
const HOLIDAYS = [30, 31, 45];
/** A project, its branch, and what is done there. */
const TOPICS = [
  ["acme-api", "feat/webhooks", "Retry failed webhooks with a growing delay"],
  ["storefront", "feat/saved-carts", "Keep a customer's cart across devices"],
  ["acme-api", "feat/credit-notes", "Issue credit notes for partial refunds"],
  ["mobile-app", "feat/offline-orders", "Queue orders while the phone is offline"],
  ["infra", "chore/postgres-17", "Rehearse the upgrade to Postgres 17 on staging"],
  ["storefront", "feat/product-search", "Rank products in stock first"],
  ["acme-api", "feat/rate-limits", "Limit requests for each API key"],
  ["handbook", "docs/on-call", "Describe the on-call handover"],
] as const;

/** Routine work for the year before the demo's week, the same for the same day. */
export function inventYear(today: Date): WorkDay[] {
  return Array.from({ length: DAYS - 7 }, (_, index) => DAYS - index).flatMap((daysAgo) => {
    const chance = HOLIDAYS.includes(Math.floor(daysAgo / 7)) ? 0 : isWeekend(subDays(today, daysAgo)) ? 12 : 92;
    if (roll(100, "works", daysAgo) >= chance) return [];
    const hours = [9, 13, 16].slice(0, 1 + roll(3, "sessions", daysAgo));
    return { daysAgo, sessions: hours.map((hour) => inventSession(daysAgo, hour)) };
  });
}

function inventSession(daysAgo: number, hour: number): WorkDay["sessions"][number] {
  const [project, branch, task] = TOPICS[roll(TOPICS.length, "topic", daysAgo, hour)] ?? TOPICS[0];
  const length = 2 + roll(8, "turns", daysAgo, hour);
  const turns = Array.from({ length }, (_, index) => ({
    at: formatClock(hour * HOUR + index * SLOT, 0),
    prompt: task.toLowerCase(),
    steps: [
      { edit: `src/${branch}.ts` },
      index < length - 1
        ? { run: "npm test", output: "All tests passed" }
        : commit(branch, inventHash(daysAgo, hour), task),
    ],
    reply: `${task}: the change is made and the tests pass.`,
  }));
  return { project, branch, turns };
}

function roll(sides: number, ...seed: (string | number)[]): number {
  return Number.parseInt(inventHash(...seed), 16) % sides;
}

function inventHash(...seed: (string | number)[]): string {
  return createHash("sha1").update(seed.join()).digest("hex").slice(0, 7);
}
