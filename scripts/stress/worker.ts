import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readText } from "../../lib/system/files.ts";
import { DAY, HOUR, SECOND } from "../../lib/system/time.ts";
import { LOCK_STALE_AFTER } from "../../lib/system/worker.ts";
import { assertLoggedOnce, type Subject, waitForQuiet, waitUntil } from "./subject.ts";

/** Longer than a writer waits for the write lock. */
const LONG_STOP = 35 * SECOND;

export async function stoppedWorker(subject: Subject): Promise<string> {
  await subject.install();
  await logTurn(subject, "before the sleep");
  const pid = readPid(subject);
  process.kill(pid, "SIGSTOP");
  await sleep(LOCK_STALE_AFTER + SECOND);
  await subject.hook("stop", subject.talk("during the sleep", Date.now() - HOUR));
  await waitUntil("another worker takes over", () => readPid(subject) !== pid);
  process.kill(pid, "SIGCONT");
  await logTurn(subject, "after the sleep");
  await waitForQuiet(subject);
  assertLoggedOnce(subject, ["before the sleep", "during the sleep", "after the sleep"]);
  return "another worker took over; each turn is logged once";
}

export async function stoppedWriter(subject: Subject): Promise<string> {
  await subject.install();
  // Day files are renamed into place under the write lock.
  const preload = join(subject.root, "stop.cjs");
  writeFileSync(
    preload,
    `const fs = require("node:fs"), rename = fs.renameSync;
    fs.renameSync = (from, to) => {
      if (to.endsWith(".md")) { fs.renameSync = rename; fs.writeFileSync("stopped", ""); process.kill(process.pid, "SIGSTOP"); }
      rename(from, to);
    };`,
  );
  subject.env.NODE_OPTIONS = `--require "${preload}"`;
  await subject.hook("stop", subject.talk("before the sleep", Date.now() - HOUR));
  delete subject.env.NODE_OPTIONS;
  await waitUntil("the worker stops", () => readText(subject.path("ccrecall/stopped")) !== undefined);
  const pid = readPid(subject);
  await sleep(LOCK_STALE_AFTER + SECOND);
  const { durationMs } = await subject.hook("user-prompt-submit", subject.talk("during the sleep", Date.now() - HOUR));
  await sleep(LONG_STOP);
  process.kill(pid, "SIGCONT");
  await waitForQuiet(subject);
  assertLoggedOnce(subject, ["before the sleep", "during the sleep"]);
  return `a recall prompt took ${Math.round(durationMs)} ms meanwhile; each turn is logged once, with no further hook`;
}

/** A worker died when the clock was a day ahead, and its id now belongs to another process. */
export async function clockPutBack(subject: Subject): Promise<string> {
  await subject.install();
  const tomorrow = new Date(Date.now() + DAY);
  mkdirSync(subject.path("ccrecall/worker.lock"));
  utimesSync(subject.path("ccrecall/worker.lock"), tomorrow, tomorrow);
  const bystander = subject.start([process.execPath, "-e", "process.stdin.resume()", subject.config]);
  writeFileSync(subject.path("ccrecall/worker.pid"), String(bystander.pid));
  await logTurn(subject, "after the clock went back");
  assertLoggedOnce(subject, ["after the clock went back"]);
  return "a lock from the future keeps no turn out";
}

export async function update(subject: Subject): Promise<string> {
  const newer = join(subject.root, "newer");
  cpSync(subject.product, newer, { recursive: true });
  writeFileSync(join(newer, "release"), `${Number(readFileSync(join(newer, "release"), "utf8")) + 1}\n`);
  await subject.install();
  await subject.hook("stop", subject.talk("before the update", Date.now() - HOUR));
  await subject.install({ dist: newer });
  await logTurn(subject, "after the update");
  await waitForQuiet(subject);
  assert.equal(subject.readErrors(), "");
  assertLoggedOnce(subject, ["before the update", "after the update"]);
  return "no error; each turn is logged once";
}

export async function removedNode(subject: Subject): Promise<string> {
  const node = join(subject.root, "old/node");
  cpSync(process.execPath, node);
  await subject.install({ node });
  rmSync(node);
  await logTurn(subject, "after Node was removed");
  return "hooks and worker went on with the Node on the PATH";
}

async function logTurn(subject: Subject, prompt: string): Promise<void> {
  await subject.hook("stop", subject.talk(prompt, Date.now() - HOUR));
  await waitUntil(`"${prompt}" is logged`, () => subject.readLog().includes(prompt));
}

function readPid(subject: Subject): number {
  return Number(readText(subject.path("ccrecall/worker.pid")));
}
