import { serialize } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { readBatches } from "./read.ts";

// The other end of read-in-thread.ts: one batch for each message.
// A chunk is serialised at once and unpacked only when it is stored, so that its objects die young on both sides.
const batches = readBatches(workerData, serialize);
parentPort?.on("message", () => {
  const { value: batch } = batches.next();
  parentPort?.postMessage(
    batch,
    batch?.chunks.map(({ buffer }: Buffer) => buffer),
  );
});
