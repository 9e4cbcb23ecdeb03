import { existsSync } from "node:fs";
import { backUpDailyWithoutBlocking } from "../lib/archive/backups.ts";
import { listDueDays } from "../lib/archive/days.ts";
import { sweepSaid } from "../lib/hooks/said.ts";
import type { Model } from "../lib/model/model.ts";
import { noteProvider } from "../lib/model/session-providers.ts";
import { reloadForgotten } from "../lib/redact/forgotten.ts";
import { findAllTranscripts, findNoticedTranscripts, type SourcedTranscript } from "../lib/sources/sources.ts";
import { type Notice, readNotices } from "../lib/system/inbox.ts";
import { paths } from "../lib/system/paths.ts";
import type { Period } from "../lib/system/time.ts";
import { clearWarning, noteWarning } from "../lib/system/warnings.ts";
import { collectCommits } from "./commits/commits.ts";
import { type Context, finishPendingForget } from "./context.ts";
import { ingest } from "./ingest/ingest.ts";
import { repairMistakes } from "./ingest/mistakes.ts";
import { reread } from "./ingest/reread.ts";
import { log } from "./log/log.ts";
import { checkFolders, settleProjects } from "./projects.ts";
import { claimSlotsOfPrivateOrExcluded, expire, followWrittenCode, redactAnew } from "./retention.ts";
import { cacheTotals } from "./totals.ts";

// The pipeline, in its order. Each line is a stage. Stages that few commands need are loaded when they run.

/** One whole pass, with nobody watching: the work of the worker, `watch` and the daily job. */
export async function tick(context: Context): Promise<void> {
  await ingestAndLog(context, { isWholePass: true });
  sweepSaid();
  // A disk with no room for a backup may still have room for the summaries.
  await backUpDailyWithoutBlocking().catch((error) => context.reporter.problem("backup", error));
  const { openModel } = await import("../lib/model/model.ts");
  const model = openModel(context.archive, context.config, context.mode, true);
  await runModelStages(context, model);
  (await import("./summarize/mention-history.ts")).mentionHistory(context, model);
}

/** New bytes become events, events become plain entries, and what is stored follows the present settings and rules. */
export async function ingestAndLog(
  context: Context,
  {
    transcripts = findAllTranscripts(),
    isWholePass = false,
  }: { transcripts?: SourcedTranscript[]; isWholePass?: boolean } = {},
): Promise<{ events: number; days: number }> {
  if (!context.isDryRun) readNotices().forEach(recordSessionProvider);
  reloadForgotten();
  await finishPendingForget(context);
  checkFolders(context);
  const events = await ingest(context, transcripts);
  settleProjects(context);
  claimSlotsOfPrivateOrExcluded(context);
  // A whole pass reads the commits later anyway. A large new log gets them now, so that its files are not written over
  // again. A small one has no slots yet, and so no repositories to read.
  if (isWholePass && !existsSync(paths.timeline)) await collectCommits(context);
  const days = await log(context);
  if (!context.isDryRun && listDueDays(context.archive, 0).length === 0) clearWarning("log");
  followWrittenCode(context);
  await redactAnew(context);
  if ((await reread(context, transcripts)) > 0) days.push(...(await log(context)));
  await repairMistakes(context);
  return { events, days: new Set(days).size };
}

/** The stages that spend the user's quota: on what is pending or, if they asked for it, on a range of time. */
export async function runModelStages(
  context: Context,
  model: Model,
  range?: Period,
): Promise<{ summaries: number; rollups: number }> {
  const summaries = await (await import("./summarize/summarize.ts")).summarize(context, model, range);
  const rollups = await (await import("./rollup/rollup.ts")).rollup(context, model, range);
  await linkCommitsAndThreads(context);
  await (await import("./threads/consolidate.ts")).consolidate(context, model, range);
  await log(context);
  if (model.failure) noteWarning(model.failure.cause === "cost" ? "cost" : "summaries", model.failure.message);
  else if (model.calls > 0) for (const warning of ["summaries", "cost"] as const) clearWarning(warning);
  return { summaries, rollups };
}

/** Commits are linked to sessions, and finished days become threads and are totalled. */
export async function linkCommitsAndThreads(context: Context): Promise<void> {
  await collectCommits(context);
  await (await import("./threads/group-by-evidence.ts")).groupByEvidence(context);
  if (listDueDays(context.archive, 0).length > 0) await log(context);
  await expire(context);
  await cacheTotals(context);
}

/** Which provider a session runs under must be known before any of its text can be sent. */
export function recordSessionProvider({ transcript, provider }: Notice): void {
  const [main] = findNoticedTranscripts(transcript);
  if (main) noteProvider(main.session, provider);
}
