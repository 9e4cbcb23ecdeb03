import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";
import { asScript } from "../support/script.ts";

test("a kill in the middle of a write leaves nothing in the log's folder after the next run", async () => {
  const home = createHome();
  startSession(home).turn("2026-03-02T12:00Z", "mend the invoice tax");
  home.write("work-timeline/2026-03-02.md.20260303", "the user's own backup");
  home.write(
    "die.cjs",
    asScript(() => {
      const fs = require("node:fs");
      const rename = fs.renameSync;
      fs.renameSync = (from, to) => (to.endsWith(".md") ? process.kill(process.pid, "SIGKILL") : rename(from, to));
    }),
  );
  const env = { NODE_OPTIONS: `--require "${home.path("die.cjs")}"` };
  expect(await home.attempt(["sync", "--no-llm"], { env })).toMatchObject({ signal: "SIGKILL" });
  expect(readdirSync(home.path("work-timeline"))).toContainEqual(expect.stringMatching(/\.tmp$/));

  await home.run(["sync", "--no-llm"]);
  expect(readdirSync(home.path("work-timeline"))).toEqual(["2026-03-02.md", "2026-03-02.md.20260303"]);
});
