import { statSync } from "node:fs";
import { messageOf } from "./errors.ts";
import { makeFolder, PRIVATE_FILE, readText } from "./files.ts";
import { paths } from "./paths.ts";
import { appendFileSync, renameSync } from "./retrying-fs.ts";
import { toIso } from "./time.ts";

const MAX_LOG_BYTES = 256 * 1024;
const MAX_MESSAGE_LENGTH = 500;

export interface LoggedError {
  time: number;
  message: string;
}

/** Saves an error from a hook or the worker, so that `doctor` can show it. */
export function recordError(where: string, error: unknown): void {
  const message = messageOf(error).replace(/\s+/g, " ").slice(0, MAX_MESSAGE_LENGTH);
  try {
    makeFolder(paths.data);
    appendFileSync(paths.errorLog, `${toIso(Date.now())} ${where}: ${message}\n`, { mode: PRIVATE_FILE });
    if (statSync(paths.errorLog).size > MAX_LOG_BYTES) renameSync(paths.errorLog, `${paths.errorLog}.old`);
  } catch {
    // On a full disk or in a read-only folder, there is nowhere left to report the error.
  }
}

export function readLastError(): LoggedError | undefined {
  const line = readText(paths.errorLog)?.trimEnd().split("\n").at(-1);
  const [, time, message] = line?.match(/^(\S+) (.*)/) ?? [];
  return time && message ? { time: Date.parse(time), message } : undefined;
}
