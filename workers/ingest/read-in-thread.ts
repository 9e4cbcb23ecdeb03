import { on } from "node:events";
import { join } from "node:path";
import { deserialize } from "node:v8";
import { Worker } from "node:worker_threads";
import { productFolder } from "../../lib/system/paths.ts";
import type { Batch, Chunk } from "./read.ts";
import type { UnreadFile } from "./unread.ts";

const BATCHES_AHEAD = 2;

/** The same batches as `readBatches` gives. The thread reads the next ones while the caller stores this one. */
export async function* readBatchesInThread(files: UnreadFile[]): AsyncGenerator<Batch> {
  const thread = new Worker(join(productFolder(), "js/reader.cjs"), {
    workerData: files,
    // Under a limit of 2 GB, V8 lets less garbage pile up.
    resourceLimits: { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1500 },
  });
  try {
    for (let asked = 0; asked < BATCHES_AHEAD; asked++) thread.postMessage("next");
    for await (const [batch] of on(thread, "message") as AsyncIterable<[Batch<Uint8Array[]>?]>) {
      if (!batch) return;
      thread.postMessage("next");
      yield { ...batch, chunks: unpack(batch.chunks) };
    }
  } finally {
    await thread.terminate();
  }
}

function* unpack(chunks: Uint8Array[]): Generator<Chunk> {
  for (const chunk of chunks) yield deserialize(chunk);
}
