import type { StoredEvent } from "../../archive/events.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import { toIso } from "../../system/time.ts";
import { shorten } from "../../text/shorten.ts";
import { listChecks, looksAround } from "../turns.ts";

const COMMAND_LENGTH = 140;
const ERROR_LENGTH = 160;
const PREAMBLE = /^(?:cd [^&;\n]*(?:&&|[;\n])\s*|\w+=\S* +|sudo +|timeout \S+ +)+/;
const ERROR_LINE = /(?<!\b0 )(?:error|fail)|fatal|panic|exception|cannot|denied|not found|refused|timed out/i;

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
  const commands = runs.filter((run) => run.action === "run" && (run.outcome === "ok" || run.outcome === "failed"));
  const final = commands.findLast(({ id }) => sessionOfRow(id) === sessionOfRow(end.id));
  const failure = commands.findLast((run, index) => {
    if (run.outcome !== "failed" || run.time > end.time || looksAround(run)) return false;
    if (run !== final && listChecks(run).length === 0) return false;
    return !commands.slice(index + 1).some((later) => later.outcome === "ok" && repeats(later, run));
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
  return text.replace(PREAMBLE, "").split(/\s+/, 2).join(" ");
}

function describeFailure({ text, output, time }: StoredEvent): Failure {
  const lines = (output ?? "").split("\n").filter((line) => line.trim() && !/^Exit code \d+$/.test(line));
  const error = lines.find((line) => ERROR_LINE.test(line)) ?? lines.at(-1);
  return {
    command: shorten(text, COMMAND_LENGTH),
    error: error ? shorten(error, ERROR_LENGTH) : null,
    time: toIso(time),
  };
}
