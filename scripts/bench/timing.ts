import { spawnSync } from "node:child_process";
import type { ScratchHome } from "../scratch-home.ts";
import { readMemoryRecord, withMemoryRecord } from "./memory.ts";
import type { Reading } from "./report.ts";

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

export async function timeJob(home: ScratchHome, job: Job, baseline: Baseline = N): Promise<Omit<Reading, "what">> {
  const run = async (command: string[]): Promise<number> => {
    await job.prepare?.();
    return timeRun(home, { ...job, command });
  };
  const time = await timeAgainst(home, () => run(job.command), baseline);
  await run([...withMemoryRecord(home), ...job.command]);
  return { ...time, memory: readMemoryRecord(home) };
}

/** For work that takes long and changes what it works on. */
export async function timeOnce(home: ScratchHome, command: string[]): Promise<Omit<Reading, "what">> {
  const job = { command: [...withMemoryRecord(home), ...command] };
  return {
    ...(await timeAgainst(home, async () => timeRun(home, job), { ...N, runs: 1 })),
    memory: readMemoryRecord(home),
  };
}

/** Runs the work and the baseline in turn, so that the machine's load weighs on both alike. */
export async function timeAgainst(
  home: ScratchHome,
  timeWork: () => Promise<number>,
  baseline: Baseline = N,
): Promise<Omit<Reading, "what">> {
  const baselineTimes: number[] = [];
  const jobTimes: number[] = [];
  for (let run = 0; run < baseline.runs; run++) {
    baselineTimes.push(timeRun(home, baseline));
    jobTimes.push(await timeWork());
  }
  return { value: median(jobTimes), unit: "ms", baseline: { name: baseline.name, ms: median(baselineTimes) } };
}

// Not execa: its own work would be added to both sides and flatter the ratio.
function timeRun({ root, env }: ScratchHome, { command, input = "", prints = /^/ }: Job): number {
  const [file = "", ...args] = command;
  const options = { cwd: root, env, input, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY } as const;
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(file, args, options);
  const elapsed = performance.now() - start;
  if (status !== 0) throw new Error(`${command.join(" ")} failed: ${stderr}`);
  if (!prints.test(stdout)) throw new Error(`${command.join(" ")} should print ${prints}, but printed "${stdout}"`);
  return elapsed;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
