import { expect, test } from "vitest";
import { HOUR, startSession } from "../support/history.ts";
import { createClaudeHome } from "./harness.ts";

const TOOL = "mcp__ccrecall__search_history";

test("after install, Claude calls an MCP tool and gets the answer", async () => {
  const home = await createClaudeHome(({ latest }) =>
    latest.includes("use the tool") ? { tool: TOOL, input: { query: "OpenSSL handshake" } } : { text: "Done." },
  );
  startSession(home).turn(Date.now() - 72 * HOUR, "the OpenSSL handshake fails", "Raised the key size to 2048 bits.");
  await home.run(["install", "--yes", "--no-schedule"]);
  await home.run(["sync", "--no-llm"]);

  await home.converse(home.root, "use the tool", [TOOL]);
  const [asked, answered] = home.api.requests.filter(({ toolCount }) => toolCount > 0);
  expect(asked.conversation).not.toContain("2048 bits");
  expect(answered.latest).toContain("2048 bits");

  await home.run(["uninstall"]);
  expect((await home.exec("claude", ["mcp", "list"])).stdout).not.toContain("ccrecall");
});
