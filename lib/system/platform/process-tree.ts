import { type ChildProcess, spawnSync } from "node:child_process";
import { hasCode } from "../errors.ts";
import { locateWindowsProgram } from "./program-files.ts";

const IS_WINDOWS = process.platform === "win32";

/**
 * Spawn options that let `killTree` stop a program with all its children. On Windows the program is not detached: there
 * are no process groups to kill, and each of its children would open a console window.
 */
export const TREE_OPTIONS = { detached: !IS_WINDOWS, windowsHide: true } as const;

export function killTree(child: Pick<ChildProcess, "pid" | "exitCode" | "signalCode">): void {
  if (child.pid === undefined) return;
  if (!IS_WINDOWS) kill(-child.pid);
  // Windows reuses process ids quickly, so a program that has already ended must not be killed by its id.
  else if (child.exitCode === null && child.signalCode === null) killWindowsTree(child.pid);
}

function killWindowsTree(pid: number): void {
  const args = ["/f", "/t", "/pid", String(pid)];
  if (spawnSync(locateWindowsProgram("taskkill"), args, { windowsHide: true }).status !== 0) kill(pid);
}

function kill(target: number): void {
  try {
    process.kill(target, "SIGKILL");
  } catch (error) {
    // macOS answers EPERM for a group in which only zombies are left.
    if (!hasCode(error, "ESRCH") && !hasCode(error, "EPERM")) throw error;
  }
}
