import { spawnSync } from "node:child_process";
import type { ScratchHome } from "../demo/scratch-home.ts";
import type { Reading } from "./report.ts";

export const MEGABYTE = 1e6;

export interface Job {
  command: string[];
  input?: string;
  /** Runs before each run, untimed. */
  prepare?: () => unknown;
  /** What stdout must look like: a fast wrong answer is no measurement. */
  prints?: RegExp;
}

export interface Baseline {
  name: "N" | "P";
  command: string[];
  runs: number;
}

export const N: Baseline = { name: "N", command: [process.execPath, "-e", "0"], runs: 21 };

export function timeJob(home: ScratchHome, job: Job, baseline: Baseline = N): Promise<Omit<Reading, "what">> {
  return timeAgainst(
    home,
    async () => {
      await job.prepare?.();
      return timeRun(home, job);
    },
    baseline,
  );
}

/** Runs the work and the baseline in turn, so that the machine's load weighs on both alike. */
export async function timeAgainst(
  home: ScratchHome,
  timeOnce: () => Promise<number>,
  baseline: Baseline = N,
): Promise<Omit<Reading, "what">> {
  const baselineTimes: number[] = [];
  const jobTimes: number[] = [];
  for (let run = 0; run < baseline.runs; run++) {
    baselineTimes.push(timeRun(home, baseline));
    jobTimes.push(await timeOnce());
  }
  return { value: median(jobTimes), unit: "ms", baseline: { name: baseline.name, ms: median(baselineTimes) } };
}

// Not execa: its own work would be added to both sides and flatter the ratio.
function timeRun({ root, env }: ScratchHome, { command, input = "", prints = /^/ }: Job): number {
  const [file = "", ...args] = command;
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(file, args, { cwd: root, env, input, encoding: "utf8" });
  const elapsed = performance.now() - start;
  if (status !== 0) throw new Error(`${command.join(" ")} failed: ${stderr}`);
  if (!prints.test(stdout)) throw new Error(`${command.join(" ")} should print ${prints}, but printed "${stdout}"`);
  return elapsed;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
