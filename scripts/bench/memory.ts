import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ScratchHome } from "../scratch-home.ts";

export const MEGABYTE = 1e6;
export const TIME = "/usr/bin/time";

const IS_MAC = process.platform === "darwin";

/** Goes before a command. Asking the process itself would count the memory of the one that it was forked from. */
export function withMemoryRecord(home: ScratchHome): string[] {
  return [TIME, IS_MAC ? "-l" : "-v", "-o", recordPath(home)];
}

/** The peak of the last recorded command, in MB. */
export function readMemoryRecord(home: ScratchHome): number {
  const peak = Number(
    readFileSync(recordPath(home), "utf8")
      .match(/^.*maximum resident.*$/im)?.[0]
      .replace(/\D/g, ""),
  );
  return (IS_MAC ? peak : peak * 1024) / MEGABYTE;
}

/** What a process that is still running holds, in MB; undefined but on Linux. */
export function readLiveMemory(pid: number, measure: "VmRSS" | "VmHWM"): number | undefined {
  if (IS_MAC) return undefined;
  const kilobytes = readFileSync(`/proc/${pid}/status`, "utf8").match(`${measure}:\\s*(\\d+)`)?.[1];
  return (Number(kilobytes) * 1024) / MEGABYTE;
}

function recordPath({ root }: ScratchHome): string {
  return join(root, "peak-memory.txt");
}
