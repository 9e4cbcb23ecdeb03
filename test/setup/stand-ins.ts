import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asScript } from "../support/script.ts";

function crontab(file) {
  const fs = require("node:fs");
  if (process.argv[2] === "-") return fs.writeFileSync(file, fs.readFileSync(0));
  if (!process.env.CRONTAB_TROUBLE && fs.existsSync(file)) return process.stdout.write(fs.readFileSync(file));
  console.error(process.env.CRONTAB_TROUBLE ?? "no crontab for dev");
  process.exitCode = 1;
}

/** A `crontab` that keeps its table in the scratch home. */
export function addCrontab(home, table) {
  const file = join(home.root, "crontab.txt");
  if (table !== undefined) writeFileSync(file, table, "latin1");
  home.program("crontab", asScript(crontab, file));
  return (encoding = "latin1") => readFileSync(file, encoding);
}

function launchctl(file) {
  const fs = require("node:fs");
  const [verb, , plist] = process.argv.slice(2);
  if (verb === "bootstrap") fs.writeFileSync(file, plist, { flag: "wx" });
  else if (verb === "bootout") fs.rmSync(file);
  else process.exitCode = fs.existsSync(file) ? 0 : 113;
}

/** A `launchctl` that holds one service. Returns the path of the loaded plist, if any. */
export function addLaunchctl(home) {
  const file = join(home.root, "loaded.txt");
  home.program("launchctl", asScript(launchctl, file));
  return () => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
}

function probe() {
  const fs = require("node:fs");
  const { CLAUDE_CONFIG_DIR: config, HOME, VIA: via } = process.env;
  const report = JSON.stringify({ args: process.argv.slice(2), config, via, input: fs.readFileSync(0, "utf8") });
  fs.writeFileSync(`${HOME}/probe.json`, report);
  console.log(report);
}

/** Replaces a bundle with a script that reports how it was started, on stdout and in ~/probe.json. */
export function plantProbe(product, name) {
  writeFileSync(join(product, `js/${name}.cjs`), asScript(probe));
}
