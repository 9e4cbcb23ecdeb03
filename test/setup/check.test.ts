import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createHome } from "../support/home.ts";
import { addCrontab } from "./stand-ins.ts";

test("doctor names what has come loose since install", async () => {
  const home = createHome();
  const doctor = async () => {
    const { exitCode, stdout } = await home.attempt(["doctor"]);
    expect(exitCode).toBe(stdout.includes("✗") ? 1 : 0);
    return stdout;
  };
  addCrontab(home);
  await home.run(["install"]);
  expect(await doctor()).toContain("scheduled with cron");

  home.write("settings.json", JSON.stringify({ ...JSON.parse(home.read("settings.json")), disableAllHooks: true }));
  rmSync(home.path("skills"), { recursive: true });
  rmSync(join(home.root, "crontab.txt"));
  const report = await doctor();
  for (const finding of ['Remove "disableAllHooks"', "not installed: recall", "not in cron", "not on the PATH"]) {
    expect(report).toContain(finding);
  }

  rmSync(home.path("ccrecall/app/current/js/stop.cjs"));
  // The installation of a second Claude Code folder finds the command's name taken.
  rmSync(join(home.root, ".local/bin/ccrecall"));
  writeFileSync(join(home.root, ".local/bin/ccrecall"), "theirs");
  expect(await doctor()).toMatch(/stop\.cjs is missing[\s\S]*✓ Command +another program/);
});
