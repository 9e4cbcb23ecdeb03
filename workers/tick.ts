import { listDueDays } from "../lib/archive/days.ts";
import { sweepSaid } from "../lib/hooks/said.ts";
import type { Model } from "../lib/model/model.ts";
import { noteProvider } from "../lib/model/session-providers.ts";
import { reloadForgotten } from "../lib/redact/forgotten.ts";
import { findAllTranscripts, findNoticedTranscripts, type SourcedTranscript } from "../lib/sources/sources.ts";
import { type Notice, readNotices } from "../lib/system/inbox.ts";
import { MINUTE, type Period, SECOND } from "../lib/system/time.ts";
import { clearWarning, noteWarning } from "../lib/system/warnings.ts";
import type { Context } from "./context.ts";
import { ingest } from "./ingest/ingest.ts";
import { reread } from "./ingest/reread.ts";
import { log } from "./log/log.ts";
import { claimSlotsOfPrivateOrExcluded, expire, followWrittenCode, redactAnew } from "./retention.ts";

// The pipeline. The worker, `sync` and the daily job all run these stages, in this order.

const SHORTEST_DEBOUNCE = 5 * SECOND;

/** Also when the clock has been set back past the last one. */
export function isTickDue({ config }: Context, lastTick: number): boolean {
  return Math.abs(Date.now() - lastTick) >= Math.max(SHORTEST_DEBOUNCE, config.debounceMinutes * MINUTE);
}

/** One whole pass, with nobody watching. */
export async function tick(context: Context): Promise<void> {
  await ingestAndLog(context);
  sweepSaid();
  const { openModel } = await import("../lib/model/model.ts");
  await runModelStages(context, openModel(context.archive, context.config, context.mode, true));
}

/** The stages that need no model: new bytes become events, and events become plain entries. */
export async function ingestAndLog(
  context: Context,
  transcripts: SourcedTranscript[] = findAllTranscripts(),
): Promise<{ events: number; days: number }> {
  if (!context.isDryRun) readNotices().forEach(recordSessionProvider);
  reloadForgotten();
  const events = await ingest(context, transcripts);
  claimSlotsOfPrivateOrExcluded(context);
  const days = await log(context);
  if (!context.isDryRun && listDueDays(context.archive, 0).length === 0) clearWarning("log");
  followWrittenCode(context);
  await reread(context, transcripts);
  return { events, days: days.length };
}

/** What ties the log together without a model: commits are linked to sessions, and finished days become threads. */
export async function linkCommitsAndThreads(context: Context): Promise<void> {
  const { collectCommits } = await import("./commits/commits.ts");
  const { groupByEvidence } = await import("./threads/group-by-evidence.ts");
  await redactAnew(context);
  await collectCommits(context);
  await groupByEvidence(context);
  await log(context);
  await expire(context);
}

/** The stages that spend the user's quota: on what is pending or, if they asked for it, on a range of time. */
export async function runModelStages(
  context: Context,
  model: Model,
  range?: Period,
): Promise<{ summaries: number; rollups: number }> {
  const { summarize } = await import("./summarize/summarize.ts");
  const { rollup } = await import("./rollup/rollup.ts");
  const { consolidate } = await import("./threads/consolidate.ts");
  await redactAnew(context);
  const summaries = await summarize(context, model, range);
  const rollups = await rollup(context, model, range);
  await linkCommitsAndThreads(context);
  await consolidate(context, model, range);
  await log(context);
  if (model.failure) noteWarning("summaries", model.failure.message);
  else if (model.calls > 0) clearWarning("summaries");
  return { summaries, rollups };
}

/** Which provider a session runs under must be known before any of its text can be sent. */
export function recordSessionProvider({ transcript, provider }: Notice): void {
  const [main] = findNoticedTranscripts(transcript);
  if (main) noteProvider(main.session, provider);
}
