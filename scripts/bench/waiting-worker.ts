import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Reading } from "./report.ts";
import type { Subject } from "./subject.ts";
import { MEGABYTE } from "./timing.ts";

const WATCH_MS = 10_000;

/** What a worker costs between two turns. */
export async function measureWaitingWorker({ home }: Subject): Promise<Reading[]> {
  if (process.platform !== "linux") return [{ what: "the waiting worker is measured on Linux only", unit: "MB" }];
  const pid = readFileSync(join(home.config, "ccrecall/worker.pid"), "utf8").trim();
  const read = (name: string): string => readFileSync(`/proc/${pid}/${name}`, "utf8");
  const readCpuMs = (): number => Number.parseInt(read("schedstat"), 10) / 1e6;
  await setTimeout(WATCH_MS);
  const before = readCpuMs();
  await setTimeout(WATCH_MS);
  const residentBytes = Number(/VmRSS:\s*(\d+)/.exec(read("status"))?.[1]) * 1024;
  return [
    { what: "a waiting worker's memory", target: 80, value: residentBytes / MEGABYTE, unit: "MB" },
    { what: "its share of one core", target: 1, value: (100 * (readCpuMs() - before)) / WATCH_MS, unit: "%" },
  ];
}
