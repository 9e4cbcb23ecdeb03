import { openForReading } from "../lib/archive/archive.ts";
import { describeLostDetail } from "../lib/hooks/answer-compaction.ts";
import type { HookInput, Reply } from "../lib/hooks/run-hook.ts";
import { forgetSaid } from "../lib/hooks/said.ts";
import { peekSession } from "./ingest/peek.ts";

export function recoverFromCompaction({ session, transcript, cwd }: HookInput): Reply {
  forgetSaid(session);
  return { injection: describeLostDetail(peekSession(openForReading(), session, transcript, cwd)), topics: [] };
}
