import { openForReading } from "../lib/archive/archive.ts";
import { findAllTranscripts } from "../lib/sources/sources.ts";
import { listUnread } from "./ingest/unread.ts";

/** Reads a session's latest turns now, for someone who asks about the very session they are in. */
export async function freshenSession(session: string): Promise<void> {
  const transcripts = findAllTranscripts().filter(({ path }) => path.includes(session));
  const reader = openForReading();
  const isBehind = listUnread(reader, transcripts, () => {}).length > 0;
  reader.close();
  if (!isBehind) return;
  const [{ openContext, UNATTENDED }, { catchUp }] = await Promise.all([import("./context.ts"), import("./tick.ts")]);
  const context = openContext("background", UNATTENDED);
  await catchUp(context, transcripts).finally(context.archive.close);
}
