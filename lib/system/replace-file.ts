import { chmodSync, lstatSync, realpathSync, renameSync, statSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { listFolder, makeFolder, PRIVATE_FILE, readText } from "./files.ts";
import { retryWhileHeld, rmSync, writeFileSync } from "./retrying-fs.ts";
import { isAlive } from "./worker.ts";

// A draft is the temporary file that is renamed over the target. Its name holds the writer's process id, and begins
// with a dot so that sync tools and editors ignore it.
export const DRAFT = /^\.ccrecall-(\d+)\.tmp$/;
const swept = new Set<string>();
const ATTEMPTS = 3;

class ConcurrentSaveError extends Error {}

/**
 * Writes a file that other programs also save, such as a day file or Claude Code's settings. If the file no longer
 * holds `original`, this throws and changes nothing. For both texts, undefined means that there is no file.
 */
export function saveIfUnchanged(
  path: string,
  original: string | undefined,
  text: string | undefined,
  { flush = true } = {},
): void {
  if (text === original) return;
  const check = (): void => {
    if (readText(path) !== original)
      throw new ConcurrentSaveError(`${path} was saved by another program just now, and was left as it is. Try again.`);
  };
  // Writing the draft takes milliseconds, so the check comes after it.
  if (text !== undefined) replaceFile(path, text, check, { flush });
  else
    retryWhileHeld(`remove ${path}`, () => {
      check();
      unlinkSync(path);
    });
}

/**
 * `edit` must read the file and then call `saveIfUnchanged`. If another program saved the file in between, it runs
 * again.
 */
export function retryOnConcurrentSave<Result>(edit: () => Result): Result {
  for (let attempt = 1; ; attempt++) {
    try {
      return edit();
    } catch (error) {
      if (!(error instanceof ConcurrentSaveError) || attempt === ATTEMPTS) throw error;
    }
  }
}

/** Readers see the old content or the new, never a mix. A symlink is followed and an existing file keeps its mode. */
export function replaceFile(
  path: string,
  content: string | Buffer,
  beforeRename?: () => void,
  { flush = true } = {},
): void {
  // A broken link throws here and is not replaced, because its drive may only be unplugged.
  const target = lstatSync(path, { throwIfNoEntry: false }) ? realpathSync(path) : path;
  const existing = statSync(target, { throwIfNoEntry: false });
  const folder = dirname(target);
  const draft = join(folder, `.ccrecall-${process.pid}.tmp`);
  makeFolder(folder);
  sweepDrafts(folder);
  try {
    // Flushing matters only when a file is replaced, where a power cut could lose the old content too.
    writeFileSync(draft, content, { mode: PRIVATE_FILE, flush: flush && existing !== undefined });
    if (existing) chmodSync(draft, existing.mode);
    retryWhileHeld(`replace ${target}`, () => {
      beforeRename?.();
      renameSync(draft, target);
    });
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Removes the drafts that killed processes left in this folder. */
function sweepDrafts(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  for (const name of listFolder(folder)) {
    const pid = Number(DRAFT.exec(name)?.[1]);
    if (pid && !isAlive(pid)) rmSync(join(folder, name), { force: true });
  }
}
