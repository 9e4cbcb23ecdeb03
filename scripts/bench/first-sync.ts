import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../../lib/system/files.ts";
import type { Reading } from "./report.ts";
import type { Subject } from "./subject.ts";
import { type Baseline, MEGABYTE, timeJob } from "./timing.ts";

const PARSE_EVERY_LINE = `
  const fs = require("node:fs");
  for (const name of fs.readdirSync(process.argv[1], { recursive: true })) {
    if (!name.endsWith(".jsonl")) continue;
    for (const line of fs.readFileSync(process.argv[1] + "/" + name, "utf8").split("\\n")) {
      try { if (line) JSON.parse(line); } catch {}
    }
  }`;

const RECORD_PEAK_MEMORY = `
  if (require("node:worker_threads").isMainThread) process.on("exit", () =>
    require("node:fs").appendFileSync(__filename + ".bytes", process.resourceUsage().maxRSS * 1024 + "\\n"));`;

export async function measureFirstSync({ home, bytes, cli }: Subject): Promise<Reading[]> {
  const data = join(home.config, "ccrecall");
  const probe = join(home.root, "peak-memory.cjs");
  writeFileSync(probe, RECORD_PEAK_MEMORY);
  const listArchiveFiles = (): string[] =>
    listFolder(data)
      .filter((name) => name.startsWith("archive.db"))
      .map((name) => join(data, name));
  const prepare = (): void => {
    for (const path of [...listArchiveFiles(), join(home.config, "work-timeline")]) {
      rmSync(path, { recursive: true, force: true });
    }
  };
  const command = [process.execPath, "-e", PARSE_EVERY_LINE, join(home.config, "projects")];
  const P: Baseline = { name: "P", command, runs: 3 };
  const sync = ["/usr/bin/env", `NODE_OPTIONS=--require "${probe}"`, ...cli("sync", "--no-llm")];

  const time = await timeJob(home, { command: sync, prepare }, P);
  const peak = Math.max(...readFileSync(`${probe}.bytes`, "utf8").split("\n").map(Number));
  const archiveBytes = listArchiveFiles().reduce((sum, path) => sum + statSync(path).size, 0);
  return [
    { what: "first sync --no-llm", target: 2, ...time },
    { what: "its peak memory", target: 250, value: peak / MEGABYTE, unit: "MB" },
    { what: "the archive, as a share of the history", target: 8, value: (100 * archiveBytes) / bytes, unit: "%" },
  ];
}
