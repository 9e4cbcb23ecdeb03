import type { Event, EventMeta } from "../../events/event.ts";
import { sum } from "../../system/collections.ts";
import { asCount, asFields, asNumber, asText, type Fields } from "../../system/json.ts";
import type { Memory } from "../source.ts";
import { splitTokens } from "../tokens.ts";

/** Copilot counts in billionths of an AI credit, and a credit is a cent. */
const UNITS_PER_DOLLAR = 1e11;
/** A limit, so that a corrupt request count cannot exhaust the memory. */
const MAX_REQUESTS = 20_000;

const MEASURES = ["requests", "sent", "output", "cacheRead", "cacheWrite", "units"] as const;
type Counts = Record<(typeof MEASURES)[number], number>;

/** Recent versions record each request. */
export function readRequest(usage: Fields, eventMeta: EventMeta, memory: Memory): Event[] {
  memory.hasRequestRecords = true;
  const model = asText(usage.model) || "copilot";
  const counts = readCounts(usage, 1, asFields(usage.copilotUsage).totalNanoAiu);
  const before = countedSoFar(memory, model);
  noteCounted(
    memory,
    model,
    mapCounts((measure) => before[measure] + counts[measure]),
  );
  const subagent = eventMeta.subagent || Boolean(usage.parentToolCallId);
  return [toUsage({ ...eventMeta, subagent }, model, counts, asCount(usage.maxPromptTokens) || undefined)];
}

/**
 * Older versions record only each model's totals, when the program exits. What has not been counted yet is shared
 * evenly among its requests, since one huge request would be priced at the rate for long contexts.
 */
export function readTotals(shutdown: Fields, eventMeta: EventMeta, memory: Memory): Event[] {
  if (!includesEarlierRuns(shutdown, memory)) memory.counted = {};
  memory.replies = 0;
  // The program may have stood idle for days before it exited.
  const time = asCount(memory.repliedAt) || eventMeta.time;
  return Object.entries(asFields(shutdown.modelMetrics)).flatMap(([model, metrics]) => {
    const { usage, requests, totalNanoAiu } = asFields(metrics);
    const totals = readCounts(asFields(usage), asCount(asFields(requests).count), totalNanoAiu);
    const before = countedSoFar(memory, model);
    noteCounted(memory, model, totals);
    const added = mapCounts((measure) => Math.max(0, totals[measure] - before[measure]));
    const length = Math.min(added.requests || Math.sign(added.sent + added.output), MAX_REQUESTS);
    return Array.from({ length }, (_, index) => {
      const share = mapCounts((measure) => Math.floor((added[measure] + index) / length));
      return toUsage({ ...eventMeta, time, id: `${eventMeta.id} ${model} ${index}` }, model, share);
    });
  });
}

/** Versions that record each request leave the compaction's request out of both those records and their totals. */
export function readCompaction({ compactionTokensUsed }: Fields, eventMeta: EventMeta, memory: Memory): Event[] {
  if (!memory.hasRequestRecords || !compactionTokensUsed) return [];
  const usage = asFields(compactionTokensUsed);
  const counts = readCounts(usage, 1, asFields(usage.copilotUsage).totalNanoAiu);
  return [toUsage({ ...eventMeta, subagent: true }, asText(usage.model) || "copilot", counts)];
}

/** The totals are dated by the last reply, and checked against the number of replies. */
export function noteReply(time: number, memory: Memory): void {
  memory.repliedAt = time;
  memory.replies = asCount(memory.replies) + 1;
}

/**
 * Whether these totals include a resumed session's earlier runs. They start from zero up to version 1.0.65, and are
 * carried over from 1.0.70. The record does not name its version. If its fields do not settle the question, the number
 * of requests is compared with this run's replies.
 */
function includesEarlierRuns(shutdown: Fields, memory: Memory): boolean {
  if (memory.hasRequestRecords || shutdown.accountingSnapshot) return true;
  if (!("eventsFileSizeBytes" in shutdown)) return false;
  const earlier = sum(Object.keys(asFields(memory.counted)), (model) => countedSoFar(memory, model).requests);
  const models = Object.values(asFields(shutdown.modelMetrics));
  const total = sum(models, (metrics) => asCount(asFields(asFields(metrics).requests).count));
  return total >= earlier && total - asCount(memory.replies) >= earlier / 2;
}

function readCounts(usage: Fields, requests: number, units: unknown): Counts {
  return {
    requests,
    sent: asCount(usage.inputTokens),
    output: asCount(usage.outputTokens),
    cacheRead: asCount(usage.cacheReadTokens),
    cacheWrite: asCount(usage.cacheWriteTokens),
    units: asCount(Math.round(asNumber(units))),
  };
}

function countedSoFar(memory: Memory, model: string): Counts {
  const counted = asFields(asFields(memory.counted)[model]);
  return mapCounts((measure) => asCount(counted[measure]));
}

function noteCounted(memory: Memory, model: string, counts: Counts): void {
  memory.counted = { ...asFields(memory.counted), [model]: counts };
}

function mapCounts(count: (measure: keyof Counts) => number): Counts {
  return Object.fromEntries(MEASURES.map((measure) => [measure, count(measure)])) as Counts;
}

function toUsage(eventMeta: EventMeta, model: string, counts: Counts, contextWindow?: number): Event {
  const usd = counts.units / UNITS_PER_DOLLAR;
  return { ...eventMeta, kind: "usage", model, contextWindow, usd, ...splitTokens(counts) };
}
