import type { Archive } from "../../lib/archive/archive.ts";
import { listPendingDays } from "../../lib/archive/days.ts";
import type { Config } from "../../lib/config.ts";
import type { Model } from "../../lib/model/model.ts";
import { unique } from "../../lib/system/collections.ts";
import { formatDate, overlaps, type Period } from "../../lib/system/time.ts";
import { countOf } from "../../lib/text/shorten.ts";
import { listSendableSlots, planBatches } from "./batches.ts";
import { DIGEST_BYTES } from "./material.ts";

const BYTES_PER_TOKEN = 3.5;
const TOKENS_PER_REPLY = 150;
const TOKENS_PER_CALL = 2500;
/** Its summary, its sorting into threads, and a share in writing their states. */
const CALLS_PER_DAY = 2.5;

interface Estimate {
  slots: number;
  days: number;
  calls: number;
  tokens: number;
}

/** About what the pending work, or that in `range`, would take. */
export function estimate(archive: Archive, model: Model, range?: Period): Estimate {
  const slots = listSendableSlots(archive, model, range);
  const pendingDays = listPendingDays(archive).filter((day) => !range || overlaps(day, range));
  const days = unique([...slots, ...pendingDays].map(({ date }) => date)).filter(
    (date) => date < formatDate(Date.now()),
  ).length;
  const calls = planBatches(archive, slots).length + Math.ceil(days * CALLS_PER_DAY);
  const tokens = slots.length * (DIGEST_BYTES / BYTES_PER_TOKEN + 2 * TOKENS_PER_REPLY) + calls * TOKENS_PER_CALL;
  return { slots: slots.length, days, calls, tokens: Math.ceil(tokens / 1000) * 1000 };
}

export function describeEstimate({ slots, days, calls, tokens }: Estimate, { summaryModel }: Config): string {
  if (calls === 0) return "There is nothing to summarise.";
  const work = `${countOf(slots, "entry", "entries")} and ${countOf(days, "day")}`;
  return `Summarising ${work} takes about ${countOf(calls, "call")} to ${summaryModel}, and ${tokens.toLocaleString("en")} tokens.`;
}
