import { expect, test, vi } from "vitest";
import { HOUR, hasDay, readDay, startSession } from "../support/history.ts";
import { createClaudeHome } from "./harness.ts";

const ANSWER = "Raised the key size to 2048 bits.";
const TOOL = "mcp__plugin_ccrecall_ccrecall__search_history";

function answerUser({ latest }) {
  if (latest.includes(ANSWER)) return { text: "Done." };
  if (latest.includes("use the tool")) return { tool: TOOL, input: { query: "OpenSSL handshake" } };
  if (latest.includes("Answer from the user's work log"))
    return { tool: "Bash", input: { command: "ccrecall search 'OpenSSL handshake'" } };
  return { text: "Done." };
}

test("the plugin works alone, injects once beside an install, and leaves the data when it goes", async () => {
  const home = await createClaudeHome(answerUser);
  const claude = (...args) => home.exec("claude", args);
  const lastRequestOf = async (prompt) => {
    await home.converse(home.root, prompt, [TOOL]);
    return home.api.requests.findLast(({ toolCount }) => toolCount > 0);
  };
  const expectOneInjection = async () => {
    const { conversation } = await lastRequestOf("when did I fix the OpenSSL handshake?");
    expect(conversation.match(/<work-log>/g)).toHaveLength(1);
    expect(conversation).toContain(ANSWER);
  };
  const then = new Date(Date.now() - 72 * HOUR);
  const date = then.toISOString().slice(0, 10);
  startSession(home, { cwd: home.root }).turn(then, "the OpenSSL handshake fails", ANSWER);

  await claude("plugin", "validate", home.dist, "--strict");
  await claude("plugin", "validate", `${home.dist}/.claude-plugin/plugin.json`, "--strict");
  await claude("plugin", "marketplace", "add", home.dist);
  await claude("plugin", "install", "ccrecall@ccrecall");
  await lastRequestOf("hello");
  await vi.waitFor(() => expect(hasDay(home, date)).toBe(true), 20_000);
  expect(home.read("plugins/data/ccrecall-ccrecall/root")).toBe(`${home.dist}\n`);

  await expectOneInjection();
  expect((await lastRequestOf("use the tool")).latest).toContain(ANSWER);
  const skill = await lastRequestOf("/ccrecall:recall the key");
  expect(skill.latest).toContain(ANSWER);
  const report = await home.run(["doctor"], { reject: false });
  expect(report.stdout).toContain("✓ Plugin");
  expect(report.stdout).not.toContain("✗ Hooks");

  await home.run(["install", "--yes", "--no-schedule"]);
  await expectOneInjection();
  await home.run(["uninstall"]);
  await expectOneInjection();

  await claude("plugin", "uninstall", "ccrecall@ccrecall");
  expect(() => home.read("plugins/data/ccrecall-ccrecall/root")).toThrow();
  expect(readDay(home, date)).toContain("the OpenSSL handshake fails");
  expect((await home.run(["search", "OpenSSL handshake"])).stdout).toContain(ANSWER);
});
