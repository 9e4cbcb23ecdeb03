import { statSync } from "node:fs";
import { openForReading } from "../lib/archive/archive.ts";
import { isRefusedWrite } from "../lib/archive/damage.ts";
import { findAllTranscripts, type SourcedTranscript } from "../lib/sources/sources.ts";
import { messageOf } from "../lib/system/errors.ts";
import { HOUR } from "../lib/system/time.ts";
import { listUnread } from "./ingest/unread.ts";

/** Reads the latest turns now, for someone who asks about the present: their own session's, and maybe all recent ones'. */
export async function ingestRecentTurns(session: string | undefined, allRecent: boolean): Promise<void> {
  const isOwn = (path: string): boolean => session !== undefined && path.includes(session);
  const isRecent = ({ path, rows }: SourcedTranscript): boolean =>
    Date.now() - (rows?.modified ?? statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < HOUR;
  const transcripts = findAllTranscripts().filter((each) => isOwn(each.path) || (allRecent && isRecent(each)));
  const reader = openForReading();
  const unread = listUnread(reader, transcripts, () => {});
  reader.close();
  if (unread.length === 0) return;
  const [{ withContext, UNATTENDED }, { ingestAndLog }] = await Promise.all([
    import("./context.ts"),
    import("./tick.ts"),
  ]);
  const news = unread.map(({ transcript }) => transcript);
  await withContext("background", UNATTENDED, (context) => ingestAndLog(context, { transcripts: news })).catch(
    (error) => {
      // On a full disk and in a sandbox, what is stored can still answer.
      if (!isRefusedWrite(error) && !(error as NodeJS.ErrnoException).syscall) throw error;
      console.error(`ccrecall: the latest turns are left out, since nothing can be written: ${messageOf(error)}`);
    },
  );
}
