import type { StoredEvent } from "../archive/events.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { unique } from "../system/collections.ts";
import {
  coreOfCommand,
  hasPassed,
  isCheck,
  isFinishedRun,
  LANDING_WORDS,
  landsWork,
  listChecks,
  looksAround,
  TEST_WORDS,
} from "./commands.ts";

/**
 * The last check that failed, if the work has not since passed, been committed or been merged. If `end` is given,
 * failures after it are left out, and the last command of its session counts too. Other failed commands are ignored,
 * because most are false starts.
 */
export function findOpenFailure(
  events: StoredEvent[],
  end?: Pick<StoredEvent, "id" | "time">,
): StoredEvent | undefined {
  if (!events.some(({ outcome }) => outcome === "failed")) return undefined;
  const commands = events.slice(events.findLastIndex(landsWork) + 1).filter(isFinishedRun);
  const final = end && commands.findLast(({ id }) => sessionOfRow(id) === sessionOfRow(end.id));
  return commands.findLast((run, index) => {
    if ((end && run.time > end.time) || !mayStayOpen(run, run === final)) return false;
    return !commands.slice(index + 1).some((later) => hasPassed(later) && repeats(later, run));
  });
}

/** Whether the command failed, and is a check or the last command of its session. */
export function mayStayOpen(run: StoredEvent, isFinal: boolean): boolean {
  return run.outcome === "failed" && (isFinal ? !looksAround(run) : isCheck(run));
}

/** Whether this later event closes a failure that `findOpenFailure` returned. */
export function settles(later: StoredEvent, failed: StoredEvent): boolean {
  if (landsWork(later)) return true;
  if (!isFinishedRun(later)) return false;
  const hasGoneOn = sessionOfRow(later.id) === sessionOfRow(failed.id) && !isCheck(failed);
  return hasGoneOn || (repeats(later, failed) && hasPassed(later));
}

/** A command of another session can settle this failure only if it holds one of these words. */
export function listSettlingWords(failed: StoredEvent): string[] {
  const checks = listChecks(failed).flatMap((check) => (check === "test" ? TEST_WORDS : check));
  return [...LANDING_WORDS, ...(checks.length > 0 ? unique(checks) : programOf(failed).split(" ", 1))];
}

/** Failures with the same goal are settled by the same commands of other sessions. */
export function describeGoal(failed: StoredEvent): string[] | string {
  return isCheck(failed) ? listChecks(failed) : programOf(failed);
}

/** Agents seldom run the very same line twice: they change its flags, its pipe or its wrapper. */
function repeats(later: StoredEvent, failed: StoredEvent): boolean {
  const checks = listChecks(failed);
  if (checks.length > 0) return listChecks(later).some((check) => checks.includes(check));
  return programOf(later) === programOf(failed);
}

function programOf({ text }: StoredEvent): string {
  return coreOfCommand(text)
    .replace(/^sudo +/, "")
    .split(/\s+/, 2)
    .join(" ");
}
