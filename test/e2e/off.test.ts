import { expect, test } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { HOUR, startSession } from "../support/history.ts";
import { createClaudeHome } from "./harness.ts";

test("a session under CCRECALL_OFF is told nothing and is never recorded", async () => {
  const home = await createClaudeHome(() => ({ text: "Done." }));
  startSession(home).turn(Date.now() - 72 * HOUR, "the OpenSSL handshake fails", "Raised the key size to 2048 bits.");
  await home.run(["install", "--yes", "--no-schedule"]);
  await home.run(["sync", "--no-llm"]);

  const prompt = "how did we fix the OpenSSL handshake last time, zanzibar?";
  await home.exec("claude", ["-p", prompt], { env: { CCRECALL_OFF: "1" } });
  const sent = JSON.stringify(home.api.requests);
  expect(sent).toContain("zanzibar");
  expect(sent).not.toMatch(/2048 bits|search_history/);

  await home.run(["sync", "--no-llm"]);
  expect(findBytes([home.path("projects")], "zanzibar")).not.toEqual([]);
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
});
