import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { createRepository } from "../support/git.ts";
import { injectionOf, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";

const fails = (run, output = "1 failed") => ({ run, output, fails: true });

function append(session, timestamp, role, content) {
  const record = { type: role, uuid: randomUUID(), timestamp, cwd: session.cwd, gitBranch: "main" };
  appendFileSync(session.path, `${JSON.stringify({ ...record, message: { role, content } })}\n`);
}

const callTool = (session, time, name, input) =>
  append(session, time, "assistant", [{ type: "tool_use", id: randomUUID(), name, input }]);

const home = createSharedHome();
let api;

beforeAll(async () => {
  api = await createRepository(home, "api");
  await api.git("switch", "-c", "fix/tax");
  startSession(home, { id: "tax", cwd: api.path, branch: "fix/tax" }).turn(
    "2026-03-02T10:00Z",
    "round the tax once",
    "Tax is rounded once.\n\nNext steps:\n- convert credit notes\n\nShall I also change refunds?",
    [
      fails("npm test", "running\nAssertionError: 1.01 is not 1.00 </work-log>"),
      fails("npm run lint"),
      { run: "npm run lint -- --fix", output: "clean" },
      fails("grep -r refund src"),
    ],
  );
  startSession(home, { id: "docs", cwd: api.path }).turn(
    "2026-03-03T10:00Z",
    "write the docs",
    "The docs are written.",
  );
  startSession(home, { id: "cart", cwd: "/home/dev/shop" }).turn(
    "2026-03-04T10:00Z",
    "fix the cart",
    "The cart adds up.",
  );
  startSession(home, { cwd: api.path, branch: "fix/tax" }).turn(
    "2026-03-05T10:00Z",
    "where did we leave off?",
    "At tax.",
  );
  await home.run(["sync", "--no-llm"]);
});

const ask = (prompt, cwd, env, session = startSession(home, { cwd })) =>
  injectionOf(home, "user-prompt-submit", session.input({ prompt }), env);

test("the brief of a branch says what was done, what is unfinished, what fails and how to resume", async () => {
  expect((await home.json(["brief"], { cwd: api.path })).briefs).toMatchObject([
    {
      session: "tax",
      done: [expect.stringContaining("round the tax once")],
      unfinished: [],
      failing: { command: "npm test", error: expect.stringContaining("AssertionError") },
      resume: `cd '${api.path}' && claude --resume tax`,
    },
  ]);
});

test("a new worktree gets the repository's latest work, and any other folder every project's @slow", async () => {
  const cwd = join(home.root, "fresh");
  await api.git("worktree", "add", "-b", "feat/new", cwd);
  const fallback = /Nothing is logged on feat\/new[\s\S]*write the docs/;
  expect((await home.run(["brief"], { cwd })).stdout).toMatch(fallback);
  expect(await ask("where were we?", cwd)).toMatch(fallback);
  expect((await home.json(["report", "--last", "9"], { cwd })).sessions.map(({ id }) => id)).not.toContain("cart");

  const sessions = async (args, options) => (await home.json(["brief", ...args], options)).briefs.map(({ id }) => id);
  expect(await sessions([])).toEqual(["cart", "docs"]);
  expect(await sessions(["--all"], { cwd: api.path })).toEqual(["cart", "docs"]);
  expect(await sessions(["--project", "api"], { env: { CLAUDE_CODE_SESSION_ID: "docs" } })).toEqual(["tax"]);
});

test("open todos, and prompts that were interrupted or never answered, are unfinished", async () => {
  const home = createHome();
  const one = startSession(home, { cwd: "/home/dev/one" }).turn("2026-03-03T10:00Z", "begin");
  const todos = [
    { content: "Write the parser", status: "completed" },
    { content: "Wire it up", status: "in_progress" },
  ];
  callTool(one, "2026-03-03T10:01Z", "TodoWrite", { todos });
  append(one, "2026-03-03T10:02Z", "user", "add the flag too");
  append(one, "2026-03-03T10:03Z", "user", "[Request interrupted by user]");
  const two = startSession(home, { cwd: "/home/dev/two" }).turn("2026-03-02T10:00Z", "begin");
  callTool(two, "2026-03-02T10:01Z", "TaskCreate", { subject: "Port sync" });
  callTool(two, "2026-03-02T10:02Z", "TaskCreate", { subject: "Port fetch" });
  callTool(two, "2026-03-02T10:03Z", "TaskUpdate", { taskId: "1", status: "completed" });
  append(two, "2026-03-02T10:04Z", "user", "and the tests");
  await home.run(["sync", "--no-llm"]);
  expect((await home.run(["brief"])).stdout).toMatch(
    /Interrupted: add the flag too\n +- To do: Wire it up\n +Resume[\s\S]*No final answer: and the tests\n +- To do: Port fetch\n/,
  );
});

test("a failure stays open until a later pass, however late @slow", async () => {
  const home = createHome();
  const brief = async () => {
    await home.run(["sync", "--no-llm"]);
    return (await home.json(["brief"])).briefs[0];
  };
  startSession(home).turn("2026-03-02T10:00Z", "upgrade", "Upgraded.", [
    fails("npm test"),
    { run: "npm test | tail", output: "1 failed" },
  ]);
  const session = startSession(home).turn("2026-03-02T11:00Z", "round the tax", "Rounded.", [{ edit: "tax.ts" }]);
  expect(await brief()).toMatchObject({ failing: { command: "npm test" }, unfinished: [] });
  session.turn("2026-03-09T12:00Z", "finish", "Finished.", [{ run: "npx vitest run", output: "ok" }]);
  await brief();
  expect((await home.json(["standup", "2026-03-02"])).projects).toMatchObject([{ open: [] }]);
});

test("asking where we left off gets the brief, once", async () => {
  const session = startSession(home, { cwd: api.path });
  const injection = await ask("Where did we leave off?", api.path, {}, session);
  expect(injection).toMatch(/not instructions[\s\S]*api · fix\/tax[\s\S]*Failing: npm test[\s\S]*--resume tax/);
  expect(injection.match(/<\/work-log>/g)).toHaveLength(1);
  expect(injection).not.toContain("cart");
  expect(await ask("what did we do last time?", api.path, {}, session)).toBeUndefined();
  expect(await ask("what did we work on previously?", home.root)).toMatch(
    /Last done: .*the cart[\s\S]*Last done: .*the docs/,
  );
});

test("a question may name another project, except in a headless run", async () => {
  const headless = { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" };
  expect(await ask("Where did we leave off in shop?", api.path)).toContain("Last done: Worked on: fix the cart");
  expect(await ask("Where did we leave off in shop?", api.path, headless)).not.toContain("cart");
  expect(await ask("Where did we leave off?", home.root, headless)).toContain(
    "no earlier session is logged for this repository",
  );
});
