import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClaudeHome } from "./harness.ts";

const BUILD = '[ -f client ] || { echo "Error: the API client has not been generated" >&2; exit 1; }';

test("the fix that one session found reaches the model when the next meets the same error", async () => {
  const commands = ["sh build.sh", "sh generate.sh", "sh build.sh"];
  const home = await createClaudeHome(({ toolCount }) =>
    toolCount > 0 && commands.length > 0 ? { tool: "Bash", input: { command: commands.shift() } } : { text: "Done." },
  );
  const project = join(home.root, "acme-api");
  mkdirSync(project);
  await home.exec("git", ["init"], { cwd: project });
  writeFileSync(join(project, "build.sh"), BUILD);
  writeFileSync(join(project, "generate.sh"), ": > client");
  await home.run(["install", "--yes", "--no-schedule"]);
  const first = await home.converse(project, "build it");
  await home.run(["sync", "--no-llm"]);

  await home.exec("git", ["clean", "--force", "client"], { cwd: project });
  commands.push("sh build.sh", "sh build.sh");
  await home.converse(project, "build it once more");

  const failed = home.api.requests.filter(({ toolCount, latest }) => toolCount > 0 && latest.includes("Exit code 1"));
  expect(failed.map(({ latest }) => latest.includes("PostToolUseFailure:Bash hook"))).toEqual([false, true, false]);
  expect(failed[1].latest).toContain("ran `sh generate.sh`; then `sh build.sh` passed");
  expect(failed[1].latest).toContain(`show ${first.slice(0, 8)} --around 1`);
});
