import assert from "node:assert/strict";
import { HOUR } from "../../lib/system/time.ts";
import { HOOKS } from "./hooks.ts";
import { assertLoggedOnce, type Subject, waitForQuiet } from "./subject.ts";

const HOOKS_A_SESSION = 5;

/** Hooks of many sessions, `sync`, the daily job and searches all start at once, before there is an archive. */
export async function crowd(subject: Subject, runs = 50): Promise<string> {
  await subject.install();
  const prompts = Array.from({ length: Math.ceil(runs / HOOKS_A_SESSION) }, (_, n) => `mend invoice number ${n}`);
  const inputs = prompts.map((prompt) => subject.talk(prompt, Date.now() - HOUR));
  const commands = [["sync"], ["daily"], ["search", "invoice"], ["search", "tax"], ["sync", "--no-llm"]];
  const results = await Promise.all([
    ...commands.map((args) => subject.start(subject.cli(...args))),
    ...Array.from({ length: runs }, (_, n) =>
      subject.hook(HOOKS[n % HOOKS.length] ?? "", inputs[n % inputs.length] ?? ""),
    ),
  ]);
  assert.deepEqual(
    results.filter(({ failed }) => failed).map(({ message }) => message),
    [],
  );
  await waitForQuiet(subject);
  assert.equal(subject.readErrors(), "");
  assertLoggedOnce(subject, prompts);
  assert.equal(subject.readLog().match(/— Saw to: /g)?.length, prompts.length);
  return `${runs} hooks of ${prompts.length} sessions beside ${commands.length} commands, no error, no process left`;
}
