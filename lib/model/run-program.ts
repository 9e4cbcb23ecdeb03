import { fork } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { productFolder } from "../system/paths.ts";
import type { Variables } from "./provider.ts";

export const CALL_FOLDER_PREFIX = "ccrecall-call-";

export interface ProgramCall {
  file: string;
  /** For a batch file, arguments must be short and have no line breaks. Other text goes in `files`. */
  args: string[];
  /** Whether `file` is a command line for the system's shell. */
  shell?: boolean;
  /** The program's whole environment. Nothing is inherited. */
  env: Variables;
  input: string;
  /** Files to write in the program's folder before it starts, by name. */
  files?: Record<string, string>;
  timeoutMs: number;
}

export interface ProgramResult {
  ending: "success" | "failure" | "missing" | "timeout" | "overflow";
  stdout: string;
  stderr: string;
}

/** The reply of workers/guard.ts to a call. */
export type GuardReply = { result: ProgramResult } | { error: string };

/**
 * Runs a program in a private folder, with limits on time and output. A guard process supervises it, so that the
 * program and its children are stopped and the folder is removed even if this process is killed.
 */
export function runProgram(call: ProgramCall): Promise<ProgramResult> {
  const guard = fork(join(productFolder(), "js/guard.cjs"), {
    // Windows could not remove ccrecall's folder if it were the guard's working directory.
    cwd: tmpdir(),
    detached: true,
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  return new Promise((resolve, reject) => {
    guard.on("error", reject);
    guard.once("spawn", () => guard.send(call));
    guard.once("message", (reply: GuardReply) =>
      "result" in reply ? resolve(reply.result) : reject(new Error(reply.error)),
    );
    guard.once("close", (code, signal) =>
      reject(new Error(`The guard of ${call.file} ended early (${signal ?? code}).`)),
    );
  });
}
