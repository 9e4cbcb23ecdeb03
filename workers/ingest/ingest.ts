import { compactIndex } from "../../lib/archive/passages.ts";
import { countHistory } from "../../lib/archive/sessions.ts";
import { refreshPrices } from "../../lib/cost/refresh.ts";
import type { SourcedTranscript } from "../../lib/sources/sources.ts";
import { sum } from "../../lib/system/collections.ts";
import { breathe, type Context } from "../context.ts";
import { readBatches } from "./read.ts";
import { storePortions } from "./store.ts";
import { listUnread } from "./unread.ts";

/** Above this, reading on a second core while this one stores saves more than starting a thread costs. */
const WORTH_A_THREAD = 64 * 2 ** 20;

/** Brings the new bytes of these transcripts into the archive. Returns how many events were new. */
export async function ingest({ archive, reporter }: Context, transcripts: SourcedTranscript[]): Promise<number> {
  const unread = listUnread(archive, transcripts, reporter.problem);
  const total = sum(unread, (file) => file.size - file.offset);
  let done = 0;
  let added = 0;
  const batches =
    total > WORTH_A_THREAD
      ? (await import("./read-in-thread.ts")).readBatchesInThread(unread)
      : readBatches(unread, (portion) => portion);
  for await (const { portions, bytes, problems } of batches) {
    for (const { path, message } of problems) reporter.problem(path, message);
    added += archive.write(() => storePortions(archive, portions));
    done += bytes;
    reporter.progress("Reading sessions", done, total);
    await breathe();
  }
  if (total > WORTH_A_THREAD && added * 2 > countHistory(archive).events) compactIndex(archive);
  await refreshPrices(archive);
  return added;
}
