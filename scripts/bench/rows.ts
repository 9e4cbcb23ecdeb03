import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { findProgram } from "../../lib/system/programs.ts";
import { MINUTE, SECOND } from "../../lib/system/time.ts";
import { measureBulkCommands, measureQueries, measureReadingCommands } from "./commands.ts";
import { measureFirstSync } from "./first-sync.ts";
import { measureMcpTools } from "./mcp.ts";
import type { Reading } from "./report.ts";
import { measureRequestBytes } from "./request-bytes.ts";
import type { Subject } from "./subject.ts";
import { type Job, timeJob } from "./timing.ts";
import { measureWaitingWorker } from "./waiting-worker.ts";

type Row = (subject: Subject) => Promise<Reading[]>;

const WORKER_SETTLE_MS = 3000;
const SLOT = 15 * MINUTE;
const LONGEST_ROW = 40 * SECOND;
const PEERS = join(import.meta.dirname, "node_modules/.bin");
const SILENCE = /^$/;
const HITS = /"hits":\s*\[\s*\{/;

/** Everything that is measured, by the name that `--only` takes. Targets of timed rows are multiples of N. */
export const ROWS: Record<string, Row> = {
  "stop-hook": duringWork(timed("Stop hook", 1.35, ({ hook }) => ({ ...hook("Stop"), prints: SILENCE }))),
  "stop-start": timed("Stop hook that has to start the worker", undefined, ({ hook, home }) => ({
    ...hook("Stop"),
    prepare: home.stopWorker,
  })),
  "prompt-hook": duringWork(
    timed("prompt hook, ordinary prompt", 1.35, ({ hook }) => ({
      ...hook("UserPromptSubmit", { prompt: "add a test for the retry logic" }),
      prints: SILENCE,
    })),
  ),
  "recall-hook": duringWork(
    timed("prompt hook, recall question", 3, ({ hook }) => ({
      ...hook("UserPromptSubmit", { prompt: "why did the tests time out last time?" }),
      prints: /<work-log>.* ID /,
    })),
  ),
  "question-hook": duringWork(
    timed("prompt hook, question with no cue", 3, ({ hook }) =>
      hook("UserPromptSubmit", { prompt: "which version of node does the release build use?" }),
    ),
  ),
  "search-word": timed("search, one word", 3, ({ cli }) => ({
    command: cli("search", "test", "--json"),
    prints: HITS,
  })),
  "search-long": timed("search, a sentence", 3, ({ cli }) => ({
    command: cli("search", "why did the build fail after we moved the tests to a new node version", "--json"),
    prints: HITS,
  })),
  ripgrep: measureRipgrep,
  queries: measureQueries,
  "compact-hook": duringWork(
    timed("SessionStart hook after a compaction", undefined, ({ hook }) => hook("SessionStart", { source: "compact" })),
  ),
  "failure-hook": duringWork(
    timed("failure hook", 2.5, ({ hook }) =>
      hook("PostToolUseFailure", {
        tool_name: "Bash",
        tool_input: { command: "npm run build" },
        error: "Exit code 1\nError: error:0308010C:digital envelope routines::unsupported",
      }),
    ),
  ),
  cost: timed("cost", 3, ({ cli }) => ({ command: cli("cost", "--json"), prints: /"total"/ })),
  ccusage: timed("ccusage claude daily --offline, for comparison", undefined, () => ({
    command: [join(PEERS, "ccusage"), "claude", "daily", "--offline"],
    prints: /Total/,
  })),
  commands: measureReadingCommands,
  mcp: measureMcpTools,
  worker: duringWork(measureWaitingWorker),
  "first-sync": measureFirstSync,
  "next-sync": timed("sync --no-llm after one more turn", 5, ({ cli, addTurn }) => ({
    command: cli("sync", "--no-llm"),
    prepare: addTurn,
  })),
  "request-bytes": measureRequestBytes,
  bulk: measureBulkCommands,
};

async function measureRipgrep({ home }: Subject): Promise<Reading[]> {
  const ripgrep = findProgram("rg");
  if (!ripgrep) return [{ what: "not measured: install ripgrep first", unit: "ms" }];
  const command = [ripgrep, "--ignore-case", "--files-with-matches", "openssl", join(home.config, "projects")];
  return [{ what: "rg -il, one word, for comparison", ...(await timeJob(home, { command, prints: /jsonl/ })) }];
}

function timed(what: string, target: number | undefined, describeJob: (subject: Subject) => Job): Row {
  return async (subject) => [{ what, target, ...(await timeJob(subject.home, describeJob(subject))) }];
}

/** As it is for most turns: a worker lives, and waits for the open slot to close. */
function duringWork(row: Row): Row {
  return async (subject) => {
    const untilSlotCloses = SLOT - (Date.now() % SLOT);
    if (untilSlotCloses < LONGEST_ROW) await setTimeout(untilSlotCloses);
    const { command, input } = subject.hook("Stop");
    subject.addTurn();
    await subject.home.run(command, input);
    await setTimeout(WORKER_SETTLE_MS);
    return row(subject);
  };
}
