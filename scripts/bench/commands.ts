import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Reading } from "./report.ts";
import type { Subject } from "./subject.ts";
import { type Job, N, timeJob } from "./timing.ts";

const QUERIES = [
  "the code file",
  "that time the deploy kept timing out and we changed how retries back off",
  "authentcation tokne expird",
  "빌드 오류 수정",
  "what did I do last month",
];

const LOOK_UPS = [
  "sessions",
  "standup week",
  "brief",
  "threads",
  "day",
  "file package.json",
  "error command not found",
  "similar fix the failing build",
  "decisions",
  "tools",
  "report",
  "rules --project storefront",
  "projects",
  "active",
  "commits",
  "task",
];

export function measureQueries(subject: Subject): Promise<Reading[]> {
  return measureEach(subject, 2.8, ...QUERIES.map((query) => `search ${query}`));
}

export function measureReadingCommands(subject: Subject): Promise<Reading[]> {
  return measureEach(subject, 8, ...LOOK_UPS, `show ${subject.session}`, "view --no-open");
}

/** Once each: they take long, and change what they work on. */
export async function measureBulkCommands({ home, cli, session }: Subject): Promise<Reading[]> {
  const backup = join(home.root, "backup");
  const otherConfig = join(home.root, "second-machine");
  const jobs: Record<string, Job> = {
    "first export": { command: cli("export", backup) },
    "next export": { command: cli("export", backup) },
    "import into an empty home": {
      command: ["/usr/bin/env", `CLAUDE_CONFIG_DIR=${otherConfig}`, ...cli("import", backup)],
    },
    "forget the largest session": { command: cli("forget", "--session", session, "--yes") },
  };
  const readings: Reading[] = [];
  for (const [what, job] of Object.entries(jobs))
    readings.push({ what, ...(await timeJob(home, job, { ...N, runs: 1 })) });
  for (const folder of [backup, otherConfig]) rmSync(folder, { recursive: true, force: true });
  return readings;
}

async function measureEach({ home, cli }: Subject, target: number, ...lines: string[]): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const line of lines) {
    const time = await timeJob(home, { command: cli(...line.split(" ")) }, { ...N, runs: 7 });
    readings.push({ what: line.slice(0, 42), target, ...time });
  }
  return readings;
}
