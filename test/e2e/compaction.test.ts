import { expect, test } from "vitest";
import { createClaudeHome } from "./harness.ts";

test("after a compaction, what its summary lost reaches the API", async () => {
  const home = await createClaudeHome(({ latest }) => {
    if (latest.includes("<summary>")) return { text: "<summary>They talked about the build.</summary>" };
    return latest.includes("Never touch")
      ? { tool: "Bash", input: { command: "env QUOKKA=1 sh -c true" } }
      : { text: "Done." };
  });
  await home.run(["install", "--yes", "--no-schedule"]);
  const id = await home.converse(home.root, "Check the build. Never touch the vendor folder.");
  await home.exec("claude", ["-p", "/compact", "--resume", id]);
  await home.exec("claude", ["-p", "go on", "--resume", id]);

  const { conversation } = home.api.requests.findLast(({ latest }) => latest.includes("go on"));
  expect(conversation).toMatch(/<work-log>[\s\S]*Never touch the vendor folder[\s\S]*QUOKKA=1[\s\S]*<\/work-log>/);
  expect((await home.json(["show", id])).compacted).toBe(true);
});
