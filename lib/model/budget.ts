import type { Archive } from "../archive/archive.ts";
import { findAttempt } from "../archive/attempts.ts";
import { type Allowance, listFailedCalls, totalCallsSince } from "../archive/calls.ts";
import { DAY, HOUR, localMidnight, MINUTE } from "../system/time.ts";
import { isAlive } from "../system/worker.ts";

const HEADLESS_SHARE = 1 / 5;
const FIRST_PAUSE = 2 * MINUTE;
const LONGEST_OUTAGE_PAUSE = HOUR;
const LONGEST_JOB_PAUSE = 7 * DAY;
/** Longer than any call may take. */
const CLAIM_LASTS = 10 * MINUTE;

export function hasCallsLeft(archive: Archive, cap: number, allowance: Allowance): boolean {
  if (allowance === "requested") return true;
  const today = totalCallsSince(archive, localMidnight(Date.now()));
  return today.automatic < cap && (allowance !== "headless" || today.headless + 1 <= cap * HEADLESS_SHARE);
}

/** How many automatic calls the cap still allows today. */
export function countCallsLeft(archive: Archive, cap: number): number {
  return cap - totalCallsSince(archive, localMidnight(Date.now())).automatic;
}

/**
 * Whether the worker must still wait after a failed call. The wait doubles each time, or is what the server asked for.
 */
export function isModelResting(archive: Archive): boolean {
  const failed = listFailedCalls(archive);
  if (Date.now() < (failed[0]?.retryAt ?? 0)) return true;
  return isPausing(failed[0]?.time ?? 0, failed.length, LONGEST_OUTAGE_PAUSE);
}

/** Whether no other process is working on the job and, if `patient`, the wait after its last failure is over. */
export function isJobFree(archive: Archive, job: string, patient: boolean): boolean {
  const attempt = findAttempt(archive, job);
  if (!attempt) return true;
  if (attempt.pid && isAlive(attempt.pid) && Math.abs(Date.now() - attempt.time) < CLAIM_LASTS) return false;
  return !patient || !isPausing(attempt.time, attempt.failures, LONGEST_JOB_PAUSE);
}

function isPausing(since: number, failures: number, longest: number): boolean {
  // A time in the future means that the clock was put back.
  const waited = Date.now() - since;
  return failures > 0 && waited >= 0 && waited < Math.min(longest, FIRST_PAUSE * 2 ** (failures - 1));
}
