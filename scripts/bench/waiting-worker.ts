import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { readLiveMemory } from "./memory.ts";
import type { Reading } from "./report.ts";
import type { Subject } from "./subject.ts";

/** The first pass over 10 GB also backs up the archive and estimates what the history would cost to summarise. */
const FIRST_PASS_MS = 45_000;
const WATCH_MS = 10_000;

/** What a worker costs between two turns. */
export async function measureWaitingWorker({ home }: Subject): Promise<Reading[]> {
  if (process.platform !== "linux") return [{ what: "the waiting worker is measured on Linux only", unit: "MB" }];
  const pid = Number(readFileSync(join(home.config, "ccrecall/worker.pid"), "utf8"));
  const readCpuMs = (): number => Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6;
  await setTimeout(FIRST_PASS_MS);
  const before = readCpuMs();
  await setTimeout(WATCH_MS);
  return [
    { what: "a waiting worker's memory", target: 80, value: readLiveMemory(pid, "VmRSS"), unit: "MB" },
    { what: "its share of one core", target: 1, value: (100 * (readCpuMs() - before)) / WATCH_MS, unit: "%" },
  ];
}
