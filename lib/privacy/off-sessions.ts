import { readKeys } from "../journal/read.ts";
import { recordKeys } from "../journal/write.ts";

/** No transcript shows `CCRECALL_OFF`, so the journal has to tell every later reader to pass this session over. */
export function keepSessionOut(session: string): void {
  if (session && !readKeys("off").has(session)) recordKeys("off", [session]);
}
