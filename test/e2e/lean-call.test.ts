import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callBackend } from "../model/call-backend.ts";
import { createClaudeHome } from "./harness.ts";

const ask = (home, material) => callBackend(home, { ask: { instructions: "Summarise.", material } });

test("the real claude sends our text and nothing of the user's set-up", async () => {
  const home = await createClaudeHome(() => ({ text: "A summary." }));
  const hook = { type: "command", command: `echo > "${home.path("hook-ran")}"` };
  home.write("CLAUDE.md", "Always answer in rhyme.");
  home.write("settings.json", JSON.stringify({ verbose: true, hooks: { UserPromptSubmit: [{ hooks: [hook] }] } }));

  expect(await ask(home, "/clear was typed")).toMatchObject({
    ok: true,
    text: "A summary.",
    model: expect.stringContaining("haiku"),
    tokens: { input: 400, output: 50 },
  });
  const [request, ...others] = home.api.requests;
  expect(others).toEqual([]);
  expect(request.system).toContain("Summarise.");
  expect(request.latest).toContain("/clear was typed");
  expect(request.conversation).not.toContain("rhyme");
  expect(request.toolCount).toBe(0);
  expect(request.bytes).toBeLessThan(2500);
  expect(() => home.read("hook-ran")).toThrow("ENOENT");
});

test("an @path in the material reads no file, even if the user's settings allow attachments", async () => {
  const home = await createClaudeHome(() => ({ text: "Done." }));
  writeFileSync(join(home.root, "private.txt"), "the combination of the safe");
  home.write("settings.json", JSON.stringify({ env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "" } }));
  const mention = `look at @"${join(home.root, "private.txt")}" and @~/private.txt`;

  await home.converse(home.root, mention);
  await ask(home, mention);

  const [session, summary] = home.api.requests;
  expect(session.conversation).toContain("combination of the safe");
  expect(summary.conversation).toContain(mention);
  expect(summary.conversation).not.toContain("combination of the safe");
});

test.for([
  [401, "login"],
  [429, "limit"],
  [529, "error"],
])("an API answer of %i is a failure, not a summary", async ([status, cause]) => {
  const home = await createClaudeHome(() => ({ status, error: "No." }));
  expect(await ask(home, "some work")).toMatchObject({ ok: false, cause });
});

test("the check tells a login from none, without a request", async () => {
  const home = await createClaudeHome(() => ({ text: "Done." }));
  expect(await callBackend(home, { check: true })).toBeNull();
  delete home.env.ANTHROPIC_API_KEY;
  expect(await callBackend(home, { check: true })).toMatchObject({ problem: "claude is not logged in" });
  expect(await ask(home, "some work")).toMatchObject({ ok: false, cause: "login" });
  expect(home.api.requests).toEqual([]);
});
