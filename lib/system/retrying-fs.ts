import {
  appendFileSync as appendFileOnce,
  existsSync,
  lstatSync,
  openSync as openOnce,
  readdirSync,
  readFileSync as readFileOnce,
  renameSync as renameOnce,
  rmdirSync as rmdirOnce,
  unlinkSync as unlinkOnce,
  writeFileSync as writeFileOnce,
} from "node:fs";
import { join } from "node:path";
import { hasCode } from "./errors.ts";
import { HELD_CODES } from "./platform/open-files.ts";

// These wrap Node's functions of the same names, and retry while an editor or a virus scanner has the file open.

const PATIENCE_MS = 3000;
const PAUSE_MS = 50;
/** The calls whose retries all failed. Each gets a single try until it succeeds, so that the waits do not add up. */
const stillHeld = new Set<string>();

/** The file exists but another program has it open, so a later try may succeed. */
export class HeldFileError extends Error {}

export const readFileSync = retrying(readFileOnce);
export const openSync = retrying(openOnce);
export const writeFileSync = retrying(writeFileOnce);
export const appendFileSync = retrying(appendFileOnce);
export const renameSync = retrying(renameOnce);
export const rmdirSync = retrying(rmdirOnce);
const unlinkSync = retrying(unlinkOnce);

/** Removes one file at a time, so that an error names the file that is open. */
export function rmSync(path: string, { recursive = false, force = false } = {}): void {
  try {
    if (recursive && lstatSync(path).isDirectory()) {
      for (const name of readdirSync(path)) rmSync(join(path, name), { recursive, force: true });
      rmdirSync(path);
    } else unlinkSync(path);
  } catch (error) {
    if (!force || !hasCode(error, "ENOENT")) throw error;
  }
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/**
 * `call` identifies the operation. Each retry runs all of `attempt`, so it can check what the other program has saved.
 */
export function retryWhileHeld<Result>(call: string, attempt: () => Result): Result {
  for (let waited = 0; ; waited += PAUSE_MS) {
    try {
      const result = attempt();
      stillHeld.delete(call);
      return result;
    } catch (error) {
      if (!HELD_CODES.some((code) => hasCode(error, code))) throw error;
      if (waited >= PATIENCE_MS || stillHeld.has(call)) {
        stillHeld.add(call);
        throw describeHeld(error as NodeJS.ErrnoException);
      }
      pause(PAUSE_MS);
    }
  }
}

function retrying<Operation extends (...args: never[]) => unknown>(operation: Operation): Operation {
  return ((...args) => retryWhileHeld(`${operation.name} ${args[0]}`, () => operation(...args))) as Operation;
}

function describeHeld({ path, dest, code, syscall }: NodeJS.ErrnoException & { dest?: string }): HeldFileError {
  // If a rename has a file to replace, that is the file which blocks it.
  const file = dest && existsSync(dest) ? dest : path;
  const message = `${file} is open in another program, or is protected (${code}). Close it and try again.`;
  return Object.assign(new HeldFileError(message), { code, syscall });
}
