import { serialize } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { readBatches } from "./read.ts";

// The other end of read-in-thread.ts. It stays one batch ahead, and no more.
// A portion is serialised at once and unpacked only when it is stored, so that its objects die young on both sides.
const batches = readBatches(workerData, serialize);
let ahead = batches.next();
parentPort?.on("message", () => {
  parentPort?.postMessage(ahead.value);
  ahead = batches.next();
});
