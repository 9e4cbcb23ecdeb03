import { findArchiveFault } from "../../lib/system/archive-state.ts";
import { recordError } from "../../lib/system/error-log.ts";
import { messageOf, UsageError } from "../../lib/system/errors.ts";
import { type Context, type Reporter, withContext } from "../../workers/context.ts";
import { sayAside, showStatus } from "./terminal.ts";

const STAGE_WIDTH = 20;
const BAR_WIDTH = 24;

export const ATTENDED: Reporter = { progress: showProgress, problem: showProblem };

/** Runs stages with a progress bar. A file that could not be handled is named, and makes the exit code 1. */
export function inForeground<Result>(work: (context: Context) => Promise<Result>): Promise<Result> {
  return withContext("foreground", ATTENDED, work).finally(clearProgress);
}

/** Asks on a terminal. Anywhere else the answer must have been given as `--yes`. */
export async function confirm(question: string, yes: boolean | undefined): Promise<boolean> {
  if (yes) return true;
  if (!process.stdin.isTTY) throw new UsageError(`${question} Add --yes to go ahead.`);
  clearProgress();
  const prompts = await import("@clack/prompts");
  return (await prompts.confirm({ message: question, initialValue: false, output: process.stderr })) === true;
}

export function clearProgress(): void {
  showStatus("");
}

function showProgress(stage: string, done: number, total: number): void {
  if (total === 0) return;
  const share = Math.min(1, done / total);
  const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  showStatus(`${stage.padEnd(STAGE_WIDTH)}${bar} ${Math.round(share * 100)}%`);
}

function showProblem(where: string, error: unknown): void {
  if (findArchiveFault()) throw error;
  const message = messageOf(error);
  sayAside(`ccrecall: ${message.includes(where) ? message : `${where}: ${message}`}`);
  recordError(where, error);
  process.exitCode = 1;
}
