import assert from "node:assert/strict";
import { join } from "node:path";
import { readText } from "../../lib/system/files.ts";
import { HOUR, SECOND } from "../../lib/system/time.ts";
import { ANSWER, READ_QUESTION } from "./stand-in.ts";
import { assertLoggedOnce, assertNothingLeft, type Subject, waitUntil } from "./subject.ts";

const PROMPT = "mend the invoice tax";
const HANG = `require("node:child_process").spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)", __filename], { stdio: "inherit" });
process.on("SIGTERM", () => {});`;

export async function killedCaller(subject: Subject): Promise<string> {
  misbehave(subject, HANG);
  const sync = subject.start(subject.cli("sync"));
  await waitUntil("claude is called", () => countCalls(subject));
  sync.kill("SIGKILL");
  await assertNothingLeft(subject);
  return "a hanging claude, its child and its folder went with the killed process";
}

export function hangingClaude(subject: Subject): Promise<string> {
  misbehave(subject, HANG);
  return assertBounded(subject);
}

export function floodingClaude(subject: Subject): Promise<string> {
  misbehave(subject, `for (;;) try { require("node:fs").writeSync(1, "x".repeat(65536)); } catch {}`);
  return assertBounded(subject);
}

/** It records our request as a session, and calls our Stop hook without the variable that marks our own calls. */
export async function recursingClaude(subject: Subject): Promise<string> {
  await subject.install();
  const transcript = subject.path("projects/-home-demo-code-acme-api");
  misbehave(
    subject,
    `${ANSWER}
    const sessionId = require("node:crypto").randomUUID(), path = ${JSON.stringify(transcript)} + "/" + sessionId + ".jsonl";
    require("node:fs").writeFileSync(path, JSON.stringify({ type: "user", uuid: sessionId, sessionId, cwd: process.cwd(),
      timestamp: new Date(Date.now() - ${HOUR}), message: { role: "user", content: material } }) + "\\n");
    require("node:child_process").spawnSync(${JSON.stringify(join(subject.product, "bin/ccrecall"))}, ["hook", "stop"],
      { env: ${JSON.stringify(subject.env)}, input: JSON.stringify({ session_id: sessionId, transcript_path: path }) });`,
  );
  return assertBounded(subject);
}

/** A call counts once it has its question. Before that, ccrecall may not have learnt the id of the process. */
function misbehave(subject: Subject, source: string): void {
  const note = `require("node:fs").appendFileSync(${JSON.stringify(join(subject.root, "calls"))}, ".");`;
  subject.addProgram("claude", `#!${process.execPath}\n${READ_QUESTION}\n${note}\n${source}`);
  subject.talk(PROMPT, Date.now() - HOUR);
}

async function assertBounded(subject: Subject): Promise<string> {
  const { durationMs } = await subject.start(subject.cli("sync"));
  await assertNothingLeft(subject);
  assertLoggedOnce(subject, [PROMPT]);
  const calls = countCalls(subject);
  // Just after midnight the turn is yesterday's, which also gets a Daily Summary.
  assert(calls === 1 || calls === 2, `${calls} calls`);
  return `calls: ${calls}; sync ended after ${Math.round(durationMs / SECOND)} s, no process left`;
}

function countCalls({ root }: Subject): number {
  return readText(join(root, "calls"))?.length ?? 0;
}
