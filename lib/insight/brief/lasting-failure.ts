import type { StoredEvent } from "../../archive/events.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import { toIso } from "../../system/time.ts";
import { shorten } from "../../text/shorten.ts";
import { coreOfCommand, hasPassed, isFinishedRun, listChecks, looksAround } from "../../turns/commands.ts";
import { findErrorLine } from "../../turns/errors/signature.ts";

const COMMAND_LENGTH = 140;
const ERROR_LENGTH = 160;

export interface Failure {
  command: string;
  /** The line of its output that says most. */
  error: string | null;
  time: string;
}

/**
 * The last command, up to `end`, that failed and that none of the later `runs` made good. One that checks nothing is
 * mostly a false start, so it counts only if it was the last that the session of `end` ran.
 */
export function findLastingFailure(runs: StoredEvent[], end: StoredEvent): Failure | undefined {
  const commands = runs.filter(isFinishedRun);
  const final = commands.findLast(({ id }) => sessionOfRow(id) === sessionOfRow(end.id));
  const failure = commands.findLast((run, index) => {
    if (run.outcome !== "failed" || run.time > end.time || looksAround(run)) return false;
    if (run !== final && listChecks(run).length === 0) return false;
    return !commands.slice(index + 1).some((later) => hasPassed(later) && repeats(later, run));
  });
  return failure && describeFailure(failure);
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

function describeFailure(failure: StoredEvent): Failure {
  return {
    command: shorten(failure.text, COMMAND_LENGTH),
    error: shorten(findErrorLine(failure), ERROR_LENGTH) || null,
    time: toIso(failure.time),
  };
}
