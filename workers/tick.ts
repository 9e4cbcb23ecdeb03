import { sweepSaid } from "../lib/hooks/said.ts";
import type { Model } from "../lib/model/model.ts";
import { noteProvider } from "../lib/model/session-providers.ts";
import { findAllTranscripts, findNoticedTranscripts, type SourcedTranscript } from "../lib/sources/sources.ts";
import { type Notice, readNotices } from "../lib/system/inbox.ts";
import type { Period } from "../lib/system/time.ts";
import type { Context } from "./context.ts";
import { ingest } from "./ingest/ingest.ts";
import { log } from "./log/log.ts";

// The pipeline. The worker, `sync` and the daily job all run these stages, in this order.

/** One whole pass, with nobody watching. */
export async function tick(context: Context): Promise<void> {
  await catchUp(context);
  sweepSaid();
  const { openModel } = await import("../lib/model/model.ts");
  await improve(context, openModel(context.archive, context.config, context.mode));
}

/** The stages that need no model: new bytes become events, and events become plain entries. */
export async function catchUp(
  context: Context,
  transcripts: SourcedTranscript[] = findAllTranscripts(),
): Promise<{ events: number; days: number }> {
  if (!context.isDryRun) readNotices().forEach(heedNotice);
  const events = await ingest(context, transcripts);
  const days = await log(context);
  return { events, days: days.length };
}

/** What ties the log together without a model: commits are linked to sessions, and finished days become threads. */
export async function connect(context: Context): Promise<void> {
  const { collectCommits } = await import("./commits/commits.ts");
  const { stitch } = await import("./threads/stitch.ts");
  await collectCommits(context);
  await stitch(context);
  await log(context);
}

/** The stages that spend the user's quota: on what is owed or, if they asked for it, on a range of time. */
export async function improve(
  context: Context,
  model: Model,
  range?: Period,
): Promise<{ summaries: number; rollups: number }> {
  const { summarize } = await import("./summarize/summarize.ts");
  const { rollup } = await import("./rollup/rollup.ts");
  const { consolidate } = await import("./threads/consolidate.ts");
  const summaries = await summarize(context, model, range);
  const rollups = await rollup(context, model, range);
  await connect(context);
  await consolidate(context, model, range);
  await log(context);
  return { summaries, rollups };
}

/** Which provider a session runs under must be known before any of its text can be sent. */
export function heedNotice({ transcript, provider }: Notice): void {
  const [main] = findNoticedTranscripts(transcript);
  if (main) noteProvider(main.session, provider);
}
