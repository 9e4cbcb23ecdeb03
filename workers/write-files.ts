import { type Archive, countChanges } from "../lib/archive/archive.ts";
import { retryOnConcurrentSave } from "../lib/system/replace-file.ts";
import { type Context, yieldToEventLoop } from "./context.ts";

/** In seconds. Other writers wait this long for their turn. */
const LONGEST_TRANSACTION = 0.1;

/** The writing of one markdown file and of its index. If another program saves the file meanwhile, `write` is run again. */
export interface FileJob {
  path: string;
  write(): void;
}

/**
 * Runs the jobs in order, several in each transaction, since a commit costs as much as a small file. A job that fails is
 * reported. Returns the paths of the jobs that were committed.
 */
export async function writeFiles({ archive, reporter }: Context, stage: string, jobs: FileJob[]): Promise<string[]> {
  const written: string[] = [];
  for (let next = 0; next < jobs.length; ) {
    const deadline = process.uptime() + LONGEST_TRANSACTION;
    const done: string[] = [];
    let job = jobs[next++] as FileJob;
    let failure: unknown;
    try {
      archive.write(() => {
        for (; ; job = jobs[next++] as FileJob) {
          failure = attempt(archive, job);
          if (failure) return;
          done.push(job.path);
          if (next === jobs.length || process.uptime() > deadline) return;
        }
      });
      written.push(...done);
    } catch (error) {
      // The files that were saved in this transaction are indexed by the next run, as they are after a kill.
      failure ??= error;
    }
    if (failure) reporter.problem(job.path, failure);
    reporter.progress(stage, next, jobs.length);
    await yieldToEventLoop();
  }
  return written;
}

/**
 * Returns the error of a job that failed before it changed the archive, as one with a bad file does. Any other is thrown,
 * to undo the transaction. Savepoints would undo less, but they copy the user's text to the system's temporary folder.
 */
function attempt(archive: Archive, { write }: FileJob): unknown {
  const before = countChanges(archive);
  try {
    retryOnConcurrentSave(write);
    return undefined;
  } catch (error) {
    if (countChanges(archive) !== before) throw error;
    return error;
  }
}
