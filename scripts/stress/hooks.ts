import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { DAY, SECOND } from "../../lib/system/time.ts";
import { type Run, type Subject, waitForQuiet } from "./subject.ts";

export const HOOKS = ["stop", "session-start", "user-prompt-submit", "post-tool-use-failure"];
/** When Claude Code gives up on a hook. */
const HOOK_TIMEOUT = 10 * SECOND;
const BINARY = Buffer.from(Array.from({ length: 65_536 }, (_, n) => (n * 167) % 256));
const HUGE = "what did we do last week ".repeat(400_000);
const FAILURE = { source: "compact", tool_name: "Bash", error: "Exit code 1\nTypeError: tax is not a function" };

/** Every hook gets every kind of input. Fewer `runs` take the kinds and the hooks in turn. */
export async function oddInput(subject: Subject, runs = Number.POSITIVE_INFINITY): Promise<string> {
  await subject.install();
  const input = subject.talk("mend the invoice tax", Date.now() - 7 * DAY);
  const huge = JSON.stringify({ ...JSON.parse(input), ...FAILURE, prompt: HUGE, error: HUGE });
  const feeders = [
    ...["", "null", huge, BINARY, HUGE].map((odd) => (name: string) => subject.hook(name, odd)),
    (name: string) => leaveOpen(subject, name, input),
  ];
  const trials = HOOKS.flatMap((_, round) =>
    feeders.map((feed, kind) => () => feed(HOOKS[(round + kind) % HOOKS.length] ?? "")),
  );
  const times: number[] = [];
  for (const trial of trials.slice(0, runs)) times.push(await assertHarmless(trial()));
  return describeTimes(times);
}

export async function brokenState(subject: Subject): Promise<string> {
  await subject.install();
  const input = JSON.stringify({
    ...JSON.parse(subject.talk("mend the invoice tax", Date.now() - 7 * DAY)),
    ...FAILURE,
  });
  const [archive, config] = [subject.path("ccrecall/archive.db"), subject.path("ccrecall/config.json")];
  const times: number[] = [];
  const runHooks = async (): Promise<void> => {
    for (const name of HOOKS) times.push(await assertHarmless(subject.hook(name, input)));
  };

  rmSync(config, { force: true });
  await runHooks();
  await waitForQuiet(subject);

  const holder = new DatabaseSync(archive);
  holder.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
  await runHooks().finally(() => holder.close());
  await waitForQuiet(subject);

  for (const path of [archive, config]) {
    writeFileSync(path, BINARY);
    await runHooks();
    await waitForQuiet(subject);
  }
  return describeTimes(times);
}

function leaveOpen(subject: Subject, name: string, input: string): Run {
  const run = subject.start([join(subject.product, "bin/ccrecall"), "hook", name], { timeout: HOOK_TIMEOUT });
  run.stdin.write(input);
  return run;
}

async function assertHarmless(run: Run): Promise<number> {
  const { exitCode, stdout, stderr, durationMs, message } = await run;
  assert.deepEqual({ exitCode, stderr }, { exitCode: 0, stderr: "" }, message);
  assert(stdout === "" || /^\{"(hookSpecificOutput|systemMessage)":.*\}$/.test(stdout), `Stray output: ${stdout}`);
  return durationMs;
}

function describeTimes(times: number[]): string {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `${times.length} hooks exited with 0; median ${sorted[times.length >> 1]} ms, slowest ${sorted.at(-1)} ms`;
}
