import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { productFolder } from "../../lib/system/paths.ts";
import type { Batch } from "./read.ts";
import type { UnreadFile } from "./unread.ts";

/** The same batches as `readBatches` gives. The thread reads the next one while the caller stores this one. */
export async function* readBatchesInThread(files: UnreadFile[]): AsyncGenerator<Batch> {
  const thread = new Worker(join(productFolder(), "js/reader.cjs"), {
    workerData: files,
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
  });
  try {
    for (;;) {
      thread.postMessage("next");
      const [batch]: (Batch | undefined)[] = await once(thread, "message");
      if (!batch) return;
      yield batch;
    }
  } finally {
    await thread.terminate();
  }
}
