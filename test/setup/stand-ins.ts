import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** A `crontab` that keeps its table in the scratch home. */
export function addCrontab(home, table) {
  const file = join(home.root, "crontab.txt");
  if (table !== undefined) writeFileSync(file, table, "latin1");
  home.program(
    "crontab",
    `const fs = require("node:fs"), file = ${JSON.stringify(file)};
     if (process.argv[2] === "-") fs.writeFileSync(file, fs.readFileSync(0));
     else if (process.env.CRONTAB_TROUBLE) console.error(process.env.CRONTAB_TROUBLE), process.exit(1);
     else if (fs.existsSync(file)) process.stdout.write(fs.readFileSync(file));
     else console.error("no crontab for dev"), process.exit(1);`,
  );
  return (encoding = "latin1") => readFileSync(file, encoding);
}

/** A `launchctl` that holds one service. Returns the path of the loaded plist, if any. */
export function addLaunchctl(home) {
  const file = join(home.root, "loaded.txt");
  home.program(
    "launchctl",
    `const fs = require("node:fs"), file = ${JSON.stringify(file)}, [verb, , plist] = process.argv.slice(2);
     if (verb === "bootstrap") fs.writeFileSync(file, plist, { flag: "wx" });
     else if (verb === "bootout") fs.rmSync(file);
     else process.exit(fs.existsSync(file) ? 0 : 113);`,
  );
  return () => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
}

/** Replaces a bundle with a script that reports how it was started, on stdout and in ~/probe.json. */
export function plantProbe(product, name) {
  writeFileSync(
    join(product, `js/${name}.cjs`),
    `const fs = require("node:fs"), { CLAUDE_CONFIG_DIR: config, HOME, VIA: via } = process.env;
     const report = JSON.stringify({ args: process.argv.slice(2), config, via, input: fs.readFileSync(0, "utf8") });
     fs.writeFileSync(HOME + "/probe.json", report);
     console.log(report);`,
  );
}
