import type { Archive } from "../../lib/archive/archive.ts";
import { listPendingDays } from "../../lib/archive/days.ts";
import type { Config } from "../../lib/config.ts";
import type { Model } from "../../lib/model/model.ts";
import { sum, unique } from "../../lib/system/collections.ts";
import { formatDate, overlaps, type Period } from "../../lib/system/time.ts";
import { countOf } from "../../lib/text/shorten.ts";
import { planPending } from "./batches.ts";
import { sizeDigest } from "./material.ts";
import type { Stretch } from "./stretches.ts";

const BYTES_PER_TOKEN = 3.5;
const TOKENS_PER_REPLY = 150;
const TOKENS_PER_CALL = 2500;
/** A day takes one call for its summary, one to sort it into threads, and part of a call for the threads' states. */
const CALLS_PER_DAY = 2.5;

interface Estimate {
  slots: Stretch[];
  days: number;
  calls: number;
}

/** Estimates the calls for the pending work, or for the work in `range`. */
export function estimate(archive: Archive, model: Model, { dailyCallCap }: Config, range?: Period): Estimate {
  const batches = planPending(archive, model, dailyCallCap, range);
  const slots = batches.flat();
  const pendingDays = listPendingDays(archive).filter((day) => !range || overlaps(day, range));
  const days = unique([...slots, ...pendingDays].map(({ date }) => date)).filter(
    (date) => date < formatDate(Date.now()),
  ).length;
  const calls = batches.length + Math.ceil(days * CALLS_PER_DAY);
  return { slots, days, calls };
}

export function describeEstimate({ slots, days, calls }: Estimate, config: Config): string {
  if (calls === 0) return "There is nothing to summarise.";
  const work = `${countOf(slots.length, "entry", "entries")} and ${countOf(days, "day")}`;
  return describeCost(work, slots, calls, config);
}

export function describeHistoryEstimate(batches: Stretch[][], config: Config): string {
  if (batches.length === 0) return "There is no older session to summarise.";
  const work = countOf(unique(batches.flat().map(({ session }) => session)).length, "older session");
  return describeCost(work, batches.flat(), batches.length, config);
}

function describeCost(work: string, stretches: Stretch[], calls: number, { summaryModel }: Config): string {
  const exact =
    sum(stretches, (stretch) => sizeDigest(stretch) / BYTES_PER_TOKEN + 2 * TOKENS_PER_REPLY) + calls * TOKENS_PER_CALL;
  const tokens = Math.ceil(exact / 1000) * 1000;
  return `Summarising ${work} takes about ${countOf(calls, "call")} to ${summaryModel}, and ${tokens.toLocaleString("en")} tokens.`;
}
