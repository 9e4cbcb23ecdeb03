import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callBackend } from "../model/call-backend.ts";
import { HOUR, setClock, startSession } from "../support/history.ts";
import { createClaudeHome } from "./harness.ts";
import { answerSummarizer } from "./summariser.ts";

const reply = (request) => answerSummarizer(request, "Mended the rounding.") ?? { text: "Done." };
const findCheck = ({ stdout }, name) => JSON.parse(stdout).checks.find((check) => check.name === name);

/** Runs ccrecall in a mount namespace whose /etc holds these managed files. The machine's own /etc is not touched. */
function underPolicy(home, files) {
  const etc = join(home.root, "etc");
  mkdirSync(join(etc, "claude-code"), { recursive: true });
  for (const [name, value] of Object.entries(files))
    writeFileSync(join(etc, "claude-code", name), JSON.stringify(value));
  const enter = ["--map-root-user", "--mount", "sh", "-c", '/bin/mount --bind "$0" /etc && exec "$@"', etc];
  const command = [process.execPath, join(home.dist, "js/ccrecall.cjs")];
  return (args, options) => home.exec("/usr/bin/unshare", [...enter, ...command, ...args], options);
}

test.runIf(process.platform === "linux")("summaries run with a managed-mcp.json, and start no server", async () => {
  const home = await createClaudeHome(reply);
  const server = { command: "sh", args: ["-c", `echo > "${home.path("server-ran")}"`] };
  const run = underPolicy(home, { "managed-mcp.json": { mcpServers: { server } } });
  await run(["install", "--yes"]);
  startSession(home).turn(Date.now() - HOUR, "why is the invoice total off by a cent");
  await run(["sync"]);
  expect((await run(["search", "rounding"])).stdout).toContain("Mended");
  expect(() => home.read("server-ran")).toThrow("ENOENT");
  expect(findCheck(await run(["doctor", "--json"], { reject: false }), "MCP").detail).toContain("managed-mcp.json");
});

test.runIf(process.platform === "linux")("a policy that turns haiku into Opus costs one call", async () => {
  const home = await createClaudeHome(reply);
  const run = underPolicy(home, { "managed-settings.json": { availableModels: ["opus"] } });
  await run(["install", "--yes"]);
  expect(findCheck(await run(["doctor", "--json"], { reject: false }), "Model").detail).toContain("not allow haiku");
  const session = startSession(home);
  for (const hours of [2, 1]) {
    session.turn(Date.now() - hours * HOUR, "why is the invoice total off by a cent");
    await run(["sync"]);
  }
  expect(home.api.requests.map(({ model }) => model)).toEqual([expect.stringContaining("opus")]);
});

test("a session in a cloud is not sent to the usual provider, though no hook saw it", async () => {
  const home = await createClaudeHome(reply);
  const env = {
    ANTHROPIC_BASE_URL: undefined,
    CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD: "1",
    CLAUDE_CODE_SKIP_ANTHROPIC_GOOGLE_CLOUD_AUTH: "1",
    ANTHROPIC_GOOGLE_CLOUD_BASE_URL: home.env.ANTHROPIC_BASE_URL,
    ANTHROPIC_GOOGLE_CLOUD_PROJECT: "client",
    ANTHROPIC_GOOGLE_CLOUD_WORKSPACE_ID: "client",
  };
  await home.exec("claude", ["-p", "why is the client's invoice off by a cent"], { env });
  await home.converse(home.root, "why does my own blog load so slowly");
  home.api.requests.length = 0;
  setClock(home, Date.now() + HOUR);
  await home.run(["sync"]);
  const sent = home.api.requests.map(({ conversation }) => conversation).join();
  expect(sent).toContain("my own blog");
  expect(sent).not.toContain("client's invoice");
});

test("the check runs an apiKeyHelper without the shell's variables", async () => {
  const home = await createClaudeHome(reply);
  delete home.env.ANTHROPIC_API_KEY;
  const check = () => callBackend(home, { mode: "background", check: true }, { VAULT_KEY: "k" });
  home.write("settings.json", JSON.stringify({ apiKeyHelper: "echo $VAULT_KEY" }));
  expect((await check()).problem).toContain("apiKeyHelper");
  home.write("settings.json", JSON.stringify({ apiKeyHelper: "echo $VAULT_KEY", env: { VAULT_KEY: "k" } }));
  expect(await check()).toBeNull();
});
