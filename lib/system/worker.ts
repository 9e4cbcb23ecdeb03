import { statSync } from "node:fs";
import { readText } from "./files.ts";
import { paths } from "./paths.ts";
import { SECOND } from "./time.ts";

/** A worker that has not touched its lock for this long is considered dead or suspended. */
export const LOCK_STALE_AFTER = 20 * SECOND;
const STOP_PATIENCE = 5 * SECOND;

export async function startWorkerUnlessRunning(): Promise<void> {
  if (findWorker()) return;
  (await import("./detached.ts")).startDetached("worker");
}

export async function stopWorker(): Promise<void> {
  const pid = findWorker();
  if (!pid) return;
  process.kill(pid, "SIGTERM");
  const deadline = Date.now() + STOP_PATIENCE;
  while (findWorker() === pid && Date.now() < deadline) await new Promise((resolve) => setTimeout(resolve, 20));
  if (findWorker() === pid) process.kill(pid, "SIGKILL");
}

/** The process id of the running worker. The lock's age is checked too, because the system may have reused the id. */
export function findWorker(): number | undefined {
  const lock = statSync(paths.workerLock, { throwIfNoEntry: false });
  if (!lock || Math.abs(Date.now() - lock.mtimeMs) > LOCK_STALE_AFTER) return undefined;
  const pid = readWorkerPid();
  return pid && isAlive(pid) ? pid : undefined;
}

export function readWorkerPid(): number | undefined {
  const pid = Number(readText(paths.workerPid));
  return pid > 0 ? pid : undefined;
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
