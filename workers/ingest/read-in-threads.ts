import { on } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { deserialize } from "node:v8";
import { Worker } from "node:worker_threads";
import { productFolder } from "../../lib/system/paths.ts";
import type { Batch, Chunk } from "./read.ts";
import { countUnreadBytes, type UnreadFile } from "./unread.ts";

/** Two threads read faster than one can store. */
const MAX_READERS = 2;
/** The cores that are left for storing and for garbage collection. */
const OTHER_CORES = 2;
const MESSAGES_AHEAD = 4;
const MEGABYTE = 2 ** 20;

interface Reader {
  /** The batches of its next group of files. */
  takeGroup(): AsyncGenerator<Batch>;
  stop(): Promise<unknown>;
}

/** The same chunks as `readBatches` gives, in the same order. Threads read the next ones while the caller stores these. */
export async function* readBatchesInThreads(files: UnreadFile[]): AsyncGenerator<Batch> {
  const groups = splitIntoGroups(files);
  const count = Math.max(1, Math.min(MAX_READERS, availableParallelism() - OTHER_CORES));
  const readers = Array.from({ length: count }, (_, reader) =>
    startReader(groups.filter((_, index) => index % count === reader)),
  );
  try {
    for (const index of groups.keys()) yield* (readers[index % count] as Reader).takeGroup();
  } finally {
    await Promise.all(readers.map(({ stop }) => stop()));
  }
}

/**
 * A large group is stored faster, since each commit rewrites pages all over the archive's indexes. The first groups are
 * small so that their sessions can be searched soon, and the last because nothing is left to read while they are stored.
 */
function splitIntoGroups(files: UnreadFile[]): UnreadFile[][] {
  const total = countUnreadBytes(files);
  // This is 32 MB of a history of 1 GB, and 100 MB of one of 10 GB.
  const largest = Math.sqrt(total * MEGABYTE);
  const groups: UnreadFile[][] = [];
  let [done, groupEnd] = [0, 0];
  for (const file of files) {
    if (done >= groupEnd) {
      groups.push([]);
      groupEnd = done + Math.max(2 * MEGABYTE, Math.min(largest, done / 2, (total - done) / 3));
    }
    groups.at(-1)?.push(file);
    done += countUnreadBytes([file]);
  }
  return groups;
}

function startReader(groups: UnreadFile[][]): Reader {
  const thread = new Worker(join(productFolder(), "js/reader.cjs"), {
    workerData: groups,
    // Under a limit of 2 GB, V8 lets less garbage pile up.
    resourceLimits: { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1500 },
  });
  const messages = on(thread, "message") as AsyncIterator<[Batch<Uint8Array[]>?]>;
  for (let asked = 0; asked < MESSAGES_AHEAD; asked++) thread.postMessage("next");
  return {
    async *takeGroup() {
      for (;;) {
        const [batch] = (await messages.next()).value;
        thread.postMessage("next");
        if (!batch) return;
        yield { ...batch, chunks: unpack(batch.chunks) };
      }
    },
    stop: () => thread.terminate(),
  };
}

function* unpack(chunks: Uint8Array[]): Generator<Chunk> {
  for (const chunk of chunks) yield deserialize(chunk);
}
