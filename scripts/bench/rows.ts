import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { findProgram } from "../../lib/system/programs.ts";
import { MINUTE, SECOND } from "../../lib/system/time.ts";
import {
  COMMAND_TARGET,
  measureBackup,
  measureForget,
  measureNewCommands,
  measureQueries,
  measureReadingCommands,
  measureView,
  SEARCH_TARGET,
} from "./commands.ts";
import { measureFirstAnswer, measureFirstSync } from "./first-sync.ts";
import { measureMcpTools } from "./mcp.ts";
import type { Reading, Target } from "./report.ts";
import { measureRequestBytes } from "./request-bytes.ts";
import type { Subject } from "./subject.ts";
import { type Job, timeJob } from "./timing.ts";
import { measureWaitingWorker } from "./waiting-worker.ts";

type Row = (subject: Subject) => Promise<Reading[]>;

const WORKER_SETTLE_MS = 3000;
const SLOT = 15 * MINUTE;
const LONGEST_ROW = 65 * SECOND;
const PEERS = join(import.meta.dirname, "node_modules/.bin");
const SILENCE = /^$/;
const HITS = /"hits":\s*\[\s*\{/;

/** What the earlier commit is measured on too, by the name that `--only` takes. Most targets are multiples of N. */
export const COMPARED_ROWS: Record<string, Row> = {
  "first-sync": measureFirstSync,
  "first-answer": measureFirstAnswer,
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
    timed("prompt hook, recall question", SEARCH_TARGET, ({ hook }) => ({
      ...hook("UserPromptSubmit", { prompt: "why did the tests time out last time?" }),
      prints: /<work-log>.*( ID |ccrecall day \d)/,
    })),
  ),
  "question-hook": duringWork(
    timed("prompt hook, question with no cue", SEARCH_TARGET, ({ hook }) =>
      hook("UserPromptSubmit", { prompt: "which version of node does the release build use?" }),
    ),
  ),
  "search-word": timed("search, one word", SEARCH_TARGET, ({ cli }) => ({
    command: cli("search", "test", "--json"),
    prints: HITS,
  })),
  "search-long": timed("search, a sentence", SEARCH_TARGET, ({ cli }) => ({
    command: cli("search", "why did the build fail after we moved the tests to a new node version", "--json"),
    prints: HITS,
  })),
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
  cost: timed("cost", SEARCH_TARGET, ({ cli }) => ({ command: cli("cost", "--json"), prints: /"total"/ })),
  commands: measureReadingCommands,
  mcp: measureMcpTools,
  view: measureView,
  worker: duringWork(measureWaitingWorker),
  "next-sync": timed("sync --no-llm after one more turn", COMMAND_TARGET, ({ cli, addTurn }) => ({
    command: cli("sync", "--no-llm"),
    prepare: addTurn,
  })),
  backup: measureBackup,
  forget: measureForget,
};

/** Everything that is measured. `forget` stays last, since other rows need the session that it removes. */
export const ROWS: Record<string, Row> = {
  "new-commands": measureNewCommands,
  "request-bytes": measureRequestBytes,
  ripgrep: measureRipgrep,
  ccusage: timed("ccusage claude daily --offline, for comparison", undefined, () => ({
    command: [join(PEERS, "ccusage"), "claude", "daily", "--offline"],
    prints: /Total/,
  })),
  ...COMPARED_ROWS,
};

async function measureRipgrep({ home }: Subject): Promise<Reading[]> {
  const ripgrep = findProgram("rg");
  if (!ripgrep) return [{ what: "not measured: install ripgrep first", unit: "ms" }];
  const command = [ripgrep, "--ignore-case", "--files-with-matches", "openssl", join(home.config, "projects")];
  return [{ what: "rg -il, one word, for comparison", ...(await timeJob(home, { command, prints: /jsonl/ })) }];
}

function timed(what: string, target: Target | undefined, describeJob: (subject: Subject) => Job): Row {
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
