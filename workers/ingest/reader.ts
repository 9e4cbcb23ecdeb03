import { parentPort, workerData } from "node:worker_threads";
import { readBatches } from "./read.ts";

// The other end of read-in-thread.ts. It stays one batch ahead, and no more.
const batches = readBatches(workerData);
let ahead = batches.next();
parentPort?.on("message", () => {
  parentPort?.postMessage(ahead.value);
  ahead = batches.next();
});
