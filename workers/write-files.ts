import { retryOnConcurrentSave } from "../lib/system/replace-file.ts";
import { type Context, yieldToEventLoop } from "./context.ts";

/** In seconds. Other writers wait this long for their turn. */
const LONGEST_TRANSACTION = 0.1;

/** The writing of one markdown file and of its index. */
export interface FileJob {
  path: string;
  write(): void;
}

/**
 * Runs the jobs in order, several in each transaction, since a commit costs as much as a small file. A job that fails is
 * reported, and costs only its own file. Returns the paths of the others.
 */
export async function writeFiles({ archive, reporter }: Context, stage: string, jobs: FileJob[]): Promise<string[]> {
  const written: string[] = [];
  for (let next = 0; next < jobs.length; ) {
    const begun: string[] = [];
    const failed = new Map<string, unknown>();
    const deadline = process.uptime() + LONGEST_TRANSACTION;
    try {
      archive.writeInParts((writePart) => {
        do {
          const { path, write } = jobs[next++] as FileJob;
          begun.push(path);
          try {
            retryOnConcurrentSave(() => writePart(write));
          } catch (error) {
            failed.set(path, error);
          }
        } while (next < jobs.length && failed.size === 0 && process.uptime() < deadline);
      });
      written.push(...begun.filter((path) => !failed.has(path)));
    } catch (error) {
      // The transaction itself failed. Files that were saved in it are indexed by the next run, as after a kill.
      const path = begun.at(-1) ?? (jobs[next++] as FileJob).path;
      if (!failed.has(path)) failed.set(path, error);
    }
    for (const [path, error] of failed) reporter.problem(path, error);
    reporter.progress(stage, next, jobs.length);
    await yieldToEventLoop();
  }
  return written;
}
