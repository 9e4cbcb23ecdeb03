import { once } from "node:events";
import { join } from "node:path";
import { deserialize } from "node:v8";
import { Worker } from "node:worker_threads";
import { productFolder } from "../../lib/system/paths.ts";
import type { Batch, Portion } from "./read.ts";
import type { UnreadFile } from "./unread.ts";

/** The same batches as `readBatches` gives. The thread reads the next one while the caller stores this one. */
export async function* readBatchesInThread(files: UnreadFile[]): AsyncGenerator<Batch> {
  const thread = new Worker(join(productFolder(), "js/reader.cjs"), {
    workerData: files,
    // Under a limit of 2 GB, V8 lets less garbage pile up.
    resourceLimits: { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 1500 },
  });
  try {
    for (;;) {
      thread.postMessage("next");
      const [batch]: (Batch<Uint8Array[]> | undefined)[] = await once(thread, "message");
      if (!batch) return;
      yield { ...batch, portions: unpack(batch.portions) };
    }
  } finally {
    await thread.terminate();
  }
}

function* unpack(portions: Uint8Array[]): Generator<Portion> {
  for (const portion of portions) yield deserialize(portion);
}
