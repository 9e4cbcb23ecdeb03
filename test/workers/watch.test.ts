import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readDay } from "../support/history.ts";
import { createHome } from "../support/home.ts";

test("watch logs another agent's sessions as they come, and ends when told", async () => {
  const home = createHome();
  const watching = home.run(["watch"]);
  await new Promise((resolve) => watching.stderr.once("data", resolve));
  cpSync("test/fixtures/qwen", join(home.root, ".qwen"), { recursive: true });
  await vi
    .waitFor(() => expect(readDay(home, "2027-01-02")).toContain("· Qwen —"), 20_000)
    .finally(() => watching.kill("SIGINT"));
  expect((await watching).exitCode).toBe(0);
});
