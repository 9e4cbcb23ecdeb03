import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../../lib/system/files.ts";
import type { Reading } from "./report.ts";
import type { Subject } from "./subject.ts";
import { type Baseline, timeJob } from "./timing.ts";

// A file is cut into pieces only where it is too long for one string.
const PARSE_EVERY_LINE = `
  const fs = require("node:fs");
  const PIECE = 2 ** 28;
  function* cut(bytes) {
    for (let start = 0, end; start < bytes.length; start = end) {
      end = bytes.indexOf(10, start + PIECE) + 1 || bytes.length;
      yield bytes.toString("utf8", start, end);
    }
  }
  for (const name of fs.readdirSync(process.argv[1], { recursive: true })) {
    if (!name.endsWith(".jsonl")) continue;
    const path = process.argv[1] + "/" + name;
    for (const text of fs.statSync(path).size < PIECE ? [fs.readFileSync(path, "utf8")] : cut(fs.readFileSync(path))) {
      for (const line of text.split("\\n")) {
        try { if (line) JSON.parse(line); } catch {}
      }
    }
  }`;

export async function measureFirstSync({ home, bytes, cli }: Subject): Promise<Reading[]> {
  const data = join(home.config, "ccrecall");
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
  const { memory, ...time } = await timeJob(home, { command: cli("sync", "--no-llm"), prepare }, P);
  const archiveBytes = listArchiveFiles().reduce((sum, path) => sum + statSync(path).size, 0);
  return [
    { what: "first sync --no-llm", target: 2, ...time },
    { what: "its peak memory", target: 250, value: memory, unit: "MB" },
    { what: "the archive, as a share of the history", target: 12, value: (100 * archiveBytes) / bytes, unit: "%" },
  ];
}
