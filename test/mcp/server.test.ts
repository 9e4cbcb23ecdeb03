import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { injectionOf, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

async function connect(home, env = {}) {
  const client = new Client({ name: "test", version: "1" });
  const args = [join(home.dist, "js/ccrecall.cjs"), "mcp"];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: home.root, env: { ...home.env, ...env } }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return (isError ? "ERROR " : "") + content[0].text;
  };
  return { client, call };
}

test("there are few tools, and all but two say that they only read", async () => {
  const { client } = await connect(createHome());
  const { tools } = await client.listTools();
  expect(tools.length).toBeLessThanOrEqual(14);
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "apply_rule",
    "remember",
    "change_task",
  ]);
});

test("every reading tool answers, in each of its kinds", async () => {
  const home = createHome();
  startSession(home, { cwd: home.root }).turn("2026-03-02T10:00Z", "fix the wombat", "Fixed the wombat.");
  await home.run(["sync", "--no-llm"]);
  const { client, call } = await connect(home);
  const { tools } = await client.listTools();
  for (const { name, inputSchema } of tools.filter(({ annotations }) => annotations.readOnlyHint)) {
    const query = name === "search_history" || name === "look_up" ? "wombat" : undefined;
    for (const kind of inputSchema.properties.kind?.enum ?? [undefined])
      expect(await call(name, { kind, query })).not.toMatch(/^ERROR|^$/);
  }
  expect(await call("read_log", { query: "2026-03-02" })).toContain("fix the wombat");
});

test("input that does not fit its kind is refused", async () => {
  const { call } = await connect(createHome());
  expect(await call("look_up", { kind: "error" })).toMatch(/^ERROR query is needed/);
  expect(await call("read_log", { since: "2026-03-01" })).toMatch(/^ERROR since is for kind standup, not day/);
});

test("it sees the current session's latest turns, also after /clear, and pages a long answer @slow", async () => {
  const home = createHome();
  const session = startSession(home);
  const { call } = await connect(home, { CLAUDE_CODE_SESSION_ID: session.id });
  session.turn(Date.now(), "tell me of the numbat", `${"A line on it.\n".repeat(1000)}The end.`);
  expect(await call("search_history", { query: "numbat", session: "current" })).toContain("numbat");
  expect(await call("read_session", { recent: 1 })).toMatch(/\[Page 1 of 2; \d+ characters were cut/);
  expect(await call("read_session", { recent: 1, page: 2 })).toMatch(/The end\.$/);

  const next = startSession(home).turn(Date.now(), "a fresh start");
  await injectionOf(home, "session-start", next.input({ source: "clear" }), { CLAUDE_PID: String(process.pid) });
  expect(await call("read_session")).toContain("a fresh start");
});

test("removing a task and applying a rule need confirmation", async () => {
  const home = createHome();
  const { call } = await connect(home);
  await call("change_task", { action: "add", title: "Feed the quoll" });
  const [{ id }] = (await home.json(["task"])).tasks;
  expect(await call("change_task", { action: "remove", id })).toMatch(/^ERROR/);
  expect(await call("apply_rule", { ids: "x", confirmed: false })).toMatch(/^ERROR Nothing was applied/);
  expect(await call("read_tasks")).toContain("Feed the quoll");
  await call("change_task", { action: "remove", id, yes: true });
  expect(await call("read_tasks")).not.toContain("Feed the quoll");
});

test("the server ends with its input", async () => {
  expect((await createHome().run(["mcp"])).exitCode).toBe(0);
});
