import type { SourcedTranscript } from "../../lib/sources/sources.ts";
import { sum } from "../../lib/system/collections.ts";
import { breathe, type Context } from "../context.ts";
import { listUnread, type Portion, readPortions } from "./read.ts";
import { storePortions } from "./store.ts";

/** Bounds the memory in use and the time for which the write lock is held. */
const BATCH_BYTES = 16 * 2 ** 20;

/** Brings the new bytes of these transcripts into the archive. Returns how many events were new. */
export async function ingest({ archive, reporter }: Context, transcripts: SourcedTranscript[]): Promise<number> {
  const unread = listUnread(archive, transcripts, reporter);
  const total = sum(unread, (file) => file.size - file.offset);
  let batch: Portion[] = [];
  let batchBytes = 0;
  let done = 0;
  let added = 0;

  const flush = async (): Promise<void> => {
    added += archive.write(() => storePortions(archive, batch));
    done += batchBytes;
    [batch, batchBytes] = [[], 0];
    reporter.progress("Reading sessions", done, total);
    await breathe();
  };

  for (const portion of readPortions(unread, BATCH_BYTES, reporter)) {
    batch.push(portion);
    batchBytes += portion.bytes;
    if (batchBytes >= BATCH_BYTES) await flush();
  }
  if (batch.length > 0) await flush();
  return added;
}
