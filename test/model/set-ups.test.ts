import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { addClaude, HOUR, runHookAlone, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";
import { asScript } from "../support/script.ts";

const findCheck = async (home, name, options) =>
  JSON.parse((await home.attempt(["doctor", "--json"], options)).stdout).checks.find((check) => check.name === name);

test("sessions that no hook saw stay plain if their transcripts show another provider, also after a restore @slow", async () => {
  const home = createHome();
  const claude = addClaude(home);
  const begin = (prompt) => startSession(home).turn(Date.now() - HOUR, prompt);
  begin("mend my own blog");
  appendFileSync(begin("mend the gateway client").path, '{"type":"api-request-route","provider":"customEndpoint"}\n');
  const { path } = begin("mend the bedrock client");
  writeFileSync(path, readFileSync(path, "utf8").replaceAll('"msg_', '"msg_bdrk_'));
  await home.run(["sync"]);
  expect(JSON.stringify(claude.calls())).toContain("my own blog");
  expect(JSON.stringify(claude.calls())).not.toMatch(/(gateway|bedrock) client/);
  expect((await findCheck(home, "Pending")).detail).toContain("2 of them stay plain");

  const before = claude.calls().length;
  await home.run(["export", join(home.root, "backup")]);
  for (const name of ["projects", "ccrecall/archive.db", "ccrecall/backups"])
    rmSync(home.path(name), { recursive: true, force: true });
  await home.run(["import", join(home.root, "backup")]);
  await home.run(["sync", "--history", "--yes"]);
  await home.run(["sync", "--date", new Date(Date.now() - HOUR).toISOString().slice(0, 10), "--force", "--yes"]);
  expect(JSON.stringify(claude.calls().slice(before))).toContain("my own blog");
  expect(JSON.stringify(claude.calls())).not.toMatch(/(gateway|bedrock) client/);
});

test("a dearer model that answers in place of haiku stops the calls until one is chosen @slow", async () => {
  const home = createHome();
  const claude = addClaude(home);
  claude.behave((reply) => ({ result: JSON.stringify(reply), modelUsage: { "claude-opus-5-6": {} } }));
  const session = startSession(home).turn(Date.now() - 2 * HOUR, "mend the invoice total");
  expect((await home.run(["sync"])).stderr).toContain("claude-opus-5-6 answered in place of haiku");
  session.turn(Date.now() - HOUR, "mend the tax rate");
  await home.run(["sync"]);
  await home.run(["daily"]);
  expect(claude.calls()).toHaveLength(1);
  expect(await findCheck(home, "Pending")).toMatchObject({ ok: false, fix: expect.stringContaining("summaryModel") });
  const told = await runHookAlone(home, "session-start", session.input({ source: "startup" }));
  expect(told.systemMessage).toContain("summaries have stopped");

  await home.run(["config", "set", "summaryModel", "opus"]);
  await home.run(["sync"]);
  expect(JSON.stringify(claude.calls())).toContain("tax rate");
});

test("the claude that install found is looked for again when it has moved @slow", async () => {
  const home = createHome();
  const claude = addClaude(home);
  await home.run(["install", "--yes"]);
  const folder = join(home.root, ".local/share/fnm/node-versions/v22.1.0/installation/bin");
  mkdirSync(folder, { recursive: true });
  renameSync(join(home.bin, "claude"), join(folder, "claude"));
  startSession(home).turn(Date.now() - HOUR, "mend the invoice total");
  await home.run(["daily"]);
  expect(JSON.stringify(claude.calls())).toContain("invoice total");
});

test("the worker's call gets CLAUDE_CONFIG_DIR as the session spelled it @slow", async () => {
  const home = createHome();
  await home.run(["install", "--yes"]);
  home.program(
    "claude",
    asScript(() => require("node:fs").writeFileSync(`${process.env.HOME}/.claude/seen`, process.env.CLAUDE_CONFIG_DIR)),
  );
  const session = startSession(home).turn(Date.now() - HOUR, "mend the invoice total");
  const options = { input: JSON.stringify(session.input()), env: { CLAUDE_CONFIG_DIR: `${home.config}/` } };
  await home.exec(home.path("ccrecall/app/current/bin/ccrecall"), ["hook", "stop"], options);
  await vi.waitFor(() => expect(home.read("seen")).toBe(`${home.config}/`), { timeout: 20_000 });
});

test("doctor does not count a login token that hooks never get", async () => {
  const home = createHome({ CLAUDE_CODE_OAUTH_TOKEN: "token" });
  home.program(
    "claude",
    asScript(() => console.log(JSON.stringify({ loggedIn: !!process.env.CLAUDE_CODE_OAUTH_TOKEN }))),
  );
  await home.run(["install", "--yes"]);
  expect(await findCheck(home, "Model")).toMatchObject({ ok: false, detail: "claude is not logged in" });
});

test.each([
  ["Hooks", { allowManagedHooksOnly: true }, false],
  ["MCP", { deniedMcpServers: [{ serverName: "ccrecall" }] }, false],
  ["MCP", { allowedMcpServers: [] }, false],
  ["MCP", { allowedMcpServers: [{ serverName: "ccrecall" }] }, true],
])("doctor judges %s under the policy %j @slow", async (name, policy, ok) => {
  const home = createHome();
  await home.run(["install", "--yes"]);
  home.write("remote-settings.json", JSON.stringify(policy));
  expect((await findCheck(home, name)).ok).toBe(ok);
});
