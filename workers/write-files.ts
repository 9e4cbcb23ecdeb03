import { retryOnConcurrentSave } from "../lib/system/replace-file.ts";
import { type Context, yieldToEventLoop } from "./context.ts";

/** In seconds. Other writers wait this long for their turn. */
const LONGEST_TRANSACTION = 0.1;

/** The writing of one markdown file and of its index. `write` may be run again after its index was rolled back. */
export interface FileJob {
  path: string;
  write(): void;
}

/**
 * Runs the jobs in order, several in each transaction, since a commit costs as much as a small file. A job that fails is
 * reported. Returns the paths of the jobs that were committed.
 */
export async function writeFiles(context: Context, stage: string, jobs: FileJob[]): Promise<string[]> {
  const written: string[] = [];
  for (let next = 0; next < jobs.length; ) {
    const batch = [jobs[next++] as FileJob];
    try {
      context.archive.write(() => {
        const deadline = process.uptime() + LONGEST_TRANSACTION;
        for (const job of batch) {
          job.write();
          if (next < jobs.length && process.uptime() < deadline) batch.push(jobs[next++] as FileJob);
        }
      });
      written.push(...batch.map(({ path }) => path));
    } catch {
      // Savepoints would undo only the job that failed, but they copy the user's text to the system's temporary folder.
      for (const job of batch) if (writeAlone(context, job)) written.push(job.path);
    }
    context.reporter.progress(stage, next, jobs.length);
    await yieldToEventLoop();
  }
  return written;
}

/** Runs the job in a transaction of its own, so that a failure costs no other file. Returns whether it was committed. */
function writeAlone({ archive, reporter }: Context, { path, write }: FileJob): boolean {
  try {
    retryOnConcurrentSave(() => archive.write(write));
    return true;
  } catch (error) {
    reporter.problem(path, error);
    return false;
  }
}
