import { readKeys } from "../journal/read.ts";
import { recordKeys } from "../journal/write.ts";

/** Transcripts do not show `CCRECALL_OFF`, so the session is recorded in the journal for every later sync to skip. */
export function keepSessionOut(session: string): void {
  if (session && !readKeys("off").has(session)) recordKeys("off", [session]);
}
