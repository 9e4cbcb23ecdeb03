import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createLightHome } from "./light-product.ts";
import { addCrontab, addLaunchctl, plantProbe } from "./stand-ins.ts";

const THEIRS = "# caf\xe9\nMAILTO=dev\n\n5 0 * * * python3 work-timeline.py --rollup # ccrecall\n";

test("two Claude Code folders have a line each, and other lines come back byte for byte @slow", async () => {
  const home = createLightHome();
  const crontab = addCrontab(home, THEIRS);
  const second = { env: { CLAUDE_CONFIG_DIR: join(home.root, "work") } };
  await home.run(["install"]);
  await home.run(["install"], second);
  await home.run(["install"]);
  expect(crontab().match(/# ccrecall-daily$/gm)).toHaveLength(2);

  await home.run(["uninstall"]);
  expect(crontab().slice(THEIRS.length)).toMatch(/^10 0 \* \* \* .*\/work\/ccrecall\/.*\n$/);
  await home.run(["install", "--no-schedule"], second);
  expect(crontab()).toBe(THEIRS);
});

test("cron runs the job in its own folder, whatever that folder's name", async () => {
  const home = createLightHome();
  const config = join(home.root, `it's 100% "$HOME" \`ls\` $& 한글`);
  const crontab = addCrontab(home);
  await home.run(["install"], { env: { CLAUDE_CONFIG_DIR: config } });
  plantProbe(join(config, "ccrecall/app/current"), "ccrecall");

  const [command] = crontab("utf8")
    .replace("10 0 * * * ", "")
    .split(/(?<!\\)%/);
  const env = { CLAUDE_CONFIG_DIR: undefined, PATH: "/nowhere" };
  const { all } = await home.exec("/bin/sh", ["-c", command.replaceAll("\\%", "%")], { env, all: true });
  expect(all).toBe("");
  expect(JSON.parse(readFileSync(join(home.root, "probe.json"), "utf8"))).toMatchObject({ args: ["daily"], config });
});

test("a crontab that cannot be read is never written", async () => {
  const home = createLightHome({ CRONTAB_TROUBLE: "crontabs/dev: Permission denied" });
  const crontab = addCrontab(home, THEIRS);
  const { exitCode, stderr } = await home.run(["install"]);
  expect(exitCode).toBe(0);
  expect(stderr).toContain("Permission denied");
  expect(crontab()).toBe(THEIRS);
});

test("with launchd the job is an agent, loaded once and removed again @slow", async () => {
  const home = createLightHome();
  const options = { env: { CLAUDE_CONFIG_DIR: join(home.root, "R&D <new>") } };
  const crontab = addCrontab(home, THEIRS);
  const loadedPlist = addLaunchctl(home);
  await home.run(["install"], options);
  expect((await home.run(["install"], options)).stderr).toBe("");
  expect(readFileSync(loadedPlist(), "utf8")).toContain("/R&amp;D &lt;new&gt;/ccrecall/app/current/bin/ccrecall<");
  expect(crontab()).toBe(THEIRS);

  await home.run(["uninstall"], options);
  expect(loadedPlist()).toBeUndefined();
  expect(readdirSync(join(home.root, "Library/LaunchAgents"))).toEqual([]);
});
