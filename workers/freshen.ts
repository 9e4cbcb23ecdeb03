import { openForReading } from "../lib/archive/archive.ts";
import { findAllTranscripts } from "../lib/sources/sources.ts";
import { HOUR } from "../lib/system/time.ts";
import { listUnread } from "./ingest/unread.ts";

/** Reads the latest turns now, for someone who asks about the present: those of one session, or of all recent ones. */
export async function freshen(session?: string): Promise<void> {
  const transcripts = findAllTranscripts().filter(({ path }) => path.includes(session ?? ""));
  const reader = openForReading();
  const unread = listUnread(reader, transcripts, () => {}).filter(
    ({ modified }) => session || Date.now() - modified < HOUR,
  );
  reader.close();
  if (unread.length === 0) return;
  const [{ openContext, UNATTENDED }, { catchUp }] = await Promise.all([import("./context.ts"), import("./tick.ts")]);
  const context = openContext("background", UNATTENDED);
  await catchUp(
    context,
    unread.map(({ transcript }) => transcript),
  ).finally(context.archive.close);
}
