import { rmSync } from "node:fs";
import { join } from "node:path";
import { best } from "../../lib/system/collections.ts";
import type { Reading } from "./report.ts";
import type { Subject } from "./subject.ts";
import { N, timeJob, timeOnce } from "./timing.ts";

const VIEW_TARGET = 8;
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
  "projects",
  "active",
  "commits",
  "task",
  "view --no-open",
];
// These take the project or session that they are run in. They are given the largest.
const OF_A_PROJECT = ["brief", "rules", "tools"];
const OF_A_SESSION = ["show", "report --session", "tools --session"];

export function measureQueries(subject: Subject): Promise<Reading[]> {
  return measureEach(subject, 3, ...QUERIES.map((query) => `search ${query}`));
}

export async function measureReadingCommands(subject: Subject): Promise<Reading[]> {
  const { home, cli, session } = subject;
  const { projects }: { projects: { project: string; sessions: number }[] } = JSON.parse(
    await home.run(cli("projects", "--json")),
  );
  const busiest = best(projects, ({ sessions }) => sessions)?.project;
  return measureEach(
    subject,
    5,
    ...LOOK_UPS,
    ...OF_A_PROJECT.map((command) => `${command} --project ${busiest}`),
    ...OF_A_SESSION.map((command) => `${command} ${session}`),
  );
}

/** Once each: they take long, and change what they work on. */
export async function measureBulkCommands({ home, cli, session }: Subject): Promise<Reading[]> {
  const backup = join(home.root, "backup");
  const otherConfig = join(home.root, "second-machine");
  const commands = {
    "first export": cli("export", backup),
    "next export": cli("export", backup),
    "import into an empty home": ["/usr/bin/env", `CLAUDE_CONFIG_DIR=${otherConfig}`, ...cli("import", backup)],
    "forget the largest session": cli("forget", "--session", session, "--yes"),
  };
  const readings: Reading[] = [];
  for (const [what, command] of Object.entries(commands)) readings.push({ what, ...(await timeOnce(home, command)) });
  for (const folder of [backup, otherConfig]) rmSync(folder, { recursive: true, force: true });
  return readings;
}

async function measureEach({ home, cli }: Subject, target: number, ...lines: string[]): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const line of lines) {
    const time = await timeJob(home, { command: cli(...line.split(" ")) }, { ...N, runs: 7 });
    readings.push({ what: line.slice(0, 42), target: line.startsWith("view") ? VIEW_TARGET : target, ...time });
  }
  return readings;
}
