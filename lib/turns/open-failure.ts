import type { StoredEvent } from "../archive/events.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { coreOfCommand, hasPassed, isCheck, isFinishedRun, landsWork, listChecks, looksAround } from "./commands.ts";

/**
 * The last check that failed, and after which the work did not pass and was not committed or merged. If `end` is given,
 * failures after it are left out, and the last command of its session counts too. Any other command that checks nothing
 * is mostly a false start.
 */
export function findOpenFailure(events: StoredEvent[], end?: StoredEvent): StoredEvent | undefined {
  const commands = events.slice(events.findLastIndex(landsWork) + 1).filter(isFinishedRun);
  const final = end && commands.findLast(({ id }) => sessionOfRow(id) === sessionOfRow(end.id));
  return commands.findLast((run, index) => {
    if (run.outcome !== "failed" || (end && run.time > end.time) || looksAround(run)) return false;
    if (run !== final && !isCheck(run)) return false;
    return !commands.slice(index + 1).some((later) => hasPassed(later) && repeats(later, run));
  });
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
