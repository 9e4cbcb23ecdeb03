import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa, type Options, type ResultPromise } from "execa";
import { listFolder, readText } from "../../lib/system/files.ts";
import { SECOND } from "../../lib/system/time.ts";
import { appendTurn, hookInput, transcriptPath } from "../demo/transcript.ts";
import { createScratchHome, type ScratchHome } from "../scratch-home.ts";
import { STAND_IN } from "./stand-in.ts";

const PATIENCE = 45 * SECOND;
const LOOK_EVERY = 0.1 * SECOND;

/** Throws if a guarantee is broken, and else says what it saw. */
export type Scenario = (subject: Subject, runs?: number) => Promise<string>;
export type Run = ResultPromise<{ reject: false }>;

/** A scratch home, and the product that runs in it. */
export interface Subject extends ScratchHome {
  /** The built product, or its installed copy after `install`. */
  product: string;
  path(name: string): string;
  start(command: string[], options?: Options): Run;
  cli(...args: string[]): string[];
  install(from?: { node?: string; dist?: string }): Promise<void>;
  hook(name: string, input: string | Buffer): Run;
  /** Writes a session of one turn, and returns what its hooks get on stdin. */
  talk(prompt: string, time: number): string;
  readLog(): string;
  readErrors(): string;
}

export async function runScenario(scenario: Scenario, dist: string, runs?: number): Promise<string> {
  const subject = createSubject(dist);
  try {
    return await scenario(subject, runs);
  } finally {
    await subject.stopWorker();
    for (const pid of await listProcesses(subject)) await execa("kill", ["-KILL", pid], { shell: true, reject: false });
    await subject.remove();
  }
}

export async function waitUntil(what: string, holds: () => unknown): Promise<void> {
  const deadline = Date.now() + PATIENCE;
  while (!(await holds())) {
    assert(Date.now() < deadline, `Waited in vain until ${what}`);
    await sleep(LOOK_EVERY);
  }
}

export function waitForQuiet(subject: Subject): Promise<void> {
  return waitUntil("no process is left", async () => (await listProcesses(subject)).length === 0);
}

/** No process, and no folder of a model call. */
export async function assertNothingLeft(subject: Subject): Promise<void> {
  await waitForQuiet(subject);
  assert.deepEqual(
    listFolder(subject.root).filter((name) => name.startsWith("ccrecall-")),
    [],
  );
}

/** Each prompt heads exactly one entry. */
export function assertLoggedOnce(subject: Subject, prompts: string[]): void {
  const lines = subject.readLog().split("\n");
  for (const prompt of prompts) {
    const found = lines.filter((line) => line.endsWith(`\` ${prompt}`));
    assert.equal(found.length, 1, `"${prompt}" is in the log ${found.length} times. ${subject.readErrors()}`);
  }
}

/** The ids of the processes whose command line names this home: an installed worker, `claude` and its guard. */
async function listProcesses({ root }: Subject): Promise<string[]> {
  const { stdout } = await execa("ps", ["-axww", "-o", "pid=,args="], { lines: true });
  return stdout.filter((line) => line.includes(`${root}/`)).map((line) => String(Number.parseInt(line, 10)));
}

function createSubject(dist: string): Subject {
  const home = createScratchHome({ TZ: "UTC" });
  home.addProgram("claude", STAND_IN);
  symlinkSync("/bin/sh", join(home.bin, "sh"));
  const subject: Subject = {
    ...home,
    product: dist,
    path: (name) => join(home.config, name),
    start: ([file = "", ...args], options) =>
      execa(file, args, { cwd: home.root, env: home.env, extendEnv: false, reject: false, ...options }) as Run,
    cli: (...args) => [process.execPath, join(subject.product, "js/ccrecall.cjs"), ...args],
    async install(from = {}) {
      const cli = join(from.dist ?? dist, "js/ccrecall.cjs");
      await home.run([from.node ?? process.execPath, cli, "install", "--yes", "--no-schedule"]);
      subject.product = subject.path("ccrecall/app/current");
    },
    hook: (name, input) => subject.start([join(subject.product, "bin/ccrecall"), "hook", name], { input }),
    talk(prompt, time) {
      const session = { id: randomUUID(), cwd: "/home/demo/code/acme-api", branch: "main" };
      const path = transcriptPath(home.config, session);
      appendTurn(path, session, { prompt, steps: [{ edit: "src/tax.ts" }], reply: "Done as asked." }, time, 1);
      return hookInput("Stop", path, session, { prompt: "what did we do about the invoice tax last week?" });
    },
    readLog: () =>
      listFolder(subject.path("work-timeline"))
        .filter((name) => name.endsWith(".md"))
        .map((name) => readText(subject.path(`work-timeline/${name}`)))
        .join("\n"),
    readErrors: () => readText(subject.path("ccrecall/errors.log")) ?? "",
  };
  return subject;
}
