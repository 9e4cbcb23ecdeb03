import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { hasCode } from "../system/errors.ts";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "../system/files.ts";
import type { Variables } from "./provider.ts";

export const CALL_FOLDER_PREFIX = "ccrecall-call-";
const MAX_OUTPUT_CHARACTERS = 2_000_000;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Is told the program's group, and then waits for its input to close, which even a SIGKILL of ours brings about. */
const GUARD = 'read -r group && { read -r _; kill -s KILL -- "-$group"; }; command -p rm -rf "$0"';

export interface ProgramCall {
  file: string;
  args: string[];
  /** The whole environment: nothing is inherited. */
  env: Variables;
  input: string;
  /** Put in its folder first, by name. */
  files?: Record<string, string>;
  timeoutMs: number;
}

export interface ProgramResult {
  ending: "success" | "failure" | "missing" | "timeout" | "overflow";
  stdout: string;
  stderr: string;
}

/** Runs a program in an empty private folder, bounded in time and output. Neither it nor its children outlast this. */
export async function runProgram({
  file,
  args,
  env,
  input,
  files = {},
  timeoutMs,
}: ProgramCall): Promise<ProgramResult> {
  const cwd = join(tmpdir(), CALL_FOLDER_PREFIX + randomUUID());
  const guard = spawn("/bin/sh", ["-c", GUARD, cwd], { detached: true, env: {}, stdio: ["pipe", "ignore", "ignore"] });
  let group: number | undefined;
  const endGroup = (): void => {
    if (group !== undefined) killGroup(group);
    group = undefined;
  };
  const cleanUp = (): void => {
    endGroup();
    rmSync(cwd, { recursive: true, force: true });
    guard.kill("SIGKILL");
  };
  const stopWatching = watchOwnEnd(cleanUp);
  let timer: NodeJS.Timeout | undefined;
  try {
    await once(guard, "spawn");
    mkdirSync(cwd, { mode: PRIVATE_FOLDER });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text, { mode: PRIVATE_FILE });
    const options = { cwd, env, input, extendEnv: false, detached: true, maxBuffer: MAX_OUTPUT_CHARACTERS };
    const child = execa(file, args, { ...options, reject: false });
    group = child.pid;
    if (group !== undefined) guard.stdin.write(`${group}\n`);
    // A child of the program that lives on would hold the pipes open, and us with them.
    child.once("exit", endGroup);
    // execa only closes a pipe that overflows, and a program may go on writing to it.
    for (const pipe of [child.stdout, child.stderr]) pipe.once("close", () => pipe.readableEnded || endGroup());
    let isLate = false;
    timer = setTimeout(() => {
      isLate = true;
      endGroup();
      child.stdout.destroy();
      child.stderr.destroy();
    }, timeoutMs);
    const { stdout = "", stderr = "", code, isMaxBuffer, exitCode } = await child;
    if (code === "ENOENT" || code === "EACCES") return { ending: "missing", stdout, stderr };
    if (isMaxBuffer || isLate) return { ending: isMaxBuffer ? "overflow" : "timeout", stdout, stderr };
    return { ending: exitCode === 0 ? "success" : "failure", stdout, stderr };
  } finally {
    clearTimeout(timer);
    stopWatching();
    cleanUp();
  }
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch (error) {
    // macOS answers EPERM for a group in which only zombies are left.
    if (!hasCode(error, "ESRCH") && !hasCode(error, "EPERM")) throw error;
  }
}

// A detached group gets no Ctrl-C from the terminal, and execa's own clean-up leaves it alone.
function watchOwnEnd(cleanUp: () => void): () => void {
  const onSignal = (signal: NodeJS.Signals): void => {
    cleanUp();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  process.once("exit", cleanUp);
  // First in line and gone at once: lock and file libraries end the process only if no other listener is left.
  for (const signal of ENDING_SIGNALS) process.prependOnceListener(signal, onSignal);
  return () => {
    process.off("exit", cleanUp);
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
  };
}
