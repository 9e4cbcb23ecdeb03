import { serialize } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { type Batch, readBatches } from "./read.ts";
import type { UnreadFile } from "./unread.ts";

// The other end of read-in-threads.ts. Each message is answered with a batch, or with nothing at the end of a group.
const answers = readGroups(workerData);
parentPort?.on("message", () => {
  const { value: batch } = answers.next();
  parentPort?.postMessage(
    batch,
    batch?.chunks.map(({ buffer }: Buffer) => buffer),
  );
});

/** A chunk is serialised at once and unpacked only when it is stored, so that its objects die young on both sides. */
function* readGroups(groups: UnreadFile[][]): Generator<Batch<Buffer[]> | undefined> {
  for (const files of groups) {
    yield* readBatches(files, serialize);
    yield undefined;
  }
}
