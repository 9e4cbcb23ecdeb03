import { sessionOfRow } from "../../archive/ids.ts";
import type { Call } from "../../archive/look-ups.ts";
import { groupBy, tally } from "../../system/collections.ts";

const SEQUENCE_LENGTH = 3;
/** Keeping a to-do list and loading tools are no steps of the work. */
const BOOKKEEPING = /^(?:TodoWrite|Task(?:Create|Update|List|Get)|ToolSearch)$/;

export interface ToolUse {
  tool: string;
  calls: number;
  failed: number;
  declined: number;
  /** Among the calls that are known to have run. Null if none is. */
  failureRate: number | null;
}

export interface Sequence {
  tools: string[];
  count: number;
}

/** The most used first. */
export function countToolUse(calls: Call[]): ToolUse[] {
  const uses = [...groupBy(calls, (call) => call[1])].flatMap(([tool, own]) => {
    const outcomes = new Map(tally(own.map((call) => call[2])));
    const [ok = 0, failed = 0, declined = 0] = (["ok", "failed", "declined"] as const).map((each) =>
      outcomes.get(each),
    );
    const failureRate = ok + failed > 0 ? failed / (ok + failed) : null;
    return tool ? { tool, calls: own.length, failed, declined, failureRate } : [];
  });
  return uses.sort((a, b) => b.calls - a.calls);
}

/** Tools that the agent used one after another within a turn, more than once. A tool that repeats is one step. */
export function findSequences(calls: Call[]): Sequence[] {
  const seen: string[] = [];
  let steps: string[] = [];
  let session = 0;
  for (const { 0: id, 1: tool, 3: subagent } of calls) {
    if (tool === null || sessionOfRow(id) !== session) steps = [];
    session = sessionOfRow(id);
    if (tool === null || subagent || tool === steps.at(-1) || BOOKKEEPING.test(tool)) continue;
    if (steps.push(tool) >= SEQUENCE_LENGTH) seen.push(steps.slice(-SEQUENCE_LENGTH).join("\n"));
  }
  return tally(seen).flatMap(([tools, count]) => (count > 1 ? { tools: tools.split("\n"), count } : []));
}
