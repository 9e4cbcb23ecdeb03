import { compactIndex, indexInBulk } from "../../lib/archive/passages.ts";
import { countHistory } from "../../lib/archive/sessions.ts";
import { type Context, yieldToEventLoop } from "../context.ts";
import { type Chunk, readBatches } from "./read.ts";
import { countUnreadBytes, type UnreadFile } from "./unread.ts";

/** Above this, reading on other cores while this one stores saves more than starting a thread costs. */
const WORTH_A_THREAD = 64 * 2 ** 20;

/** Reads the files and stores each batch in a transaction. `store` returns how many events it wrote, and this their sum. */
export async function readAndStore(
  { archive, reporter }: Context,
  files: UnreadFile[],
  stage: string,
  store: (chunks: Iterable<Chunk>) => number,
): Promise<number> {
  const total = countUnreadBytes(files);
  let done = 0;
  let written = 0;
  const batches = isBacklog(files)
    ? (await import("./read-in-threads.ts")).readBatchesInThreads(files)
    : readBatches(files, (chunk) => chunk);
  for await (const { chunks, bytes, problems } of batches) {
    for (const { path, message } of problems) reporter.problem(path, message);
    written += archive.write(() => indexInBulk(archive, () => store(chunks)));
    done += bytes;
    reporter.progress(stage, done, total);
    await yieldToEventLoop();
  }
  if (isBacklog(files) && written * 10 > countHistory(archive).events) compactIndex(archive);
  return written;
}

/** Whether reading the files takes seconds, as it does in a first sync. */
export function isBacklog(files: UnreadFile[]): boolean {
  return countUnreadBytes(files) > WORTH_A_THREAD;
}
