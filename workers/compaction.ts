import { listWorkEntries } from "../lib/archive/activity.ts";
import { openForReading } from "../lib/archive/archive.ts";
import { EVERYTHING } from "../lib/archive/scope.ts";
import { findSession } from "../lib/archive/sessions.ts";
import { describeLostDetail } from "../lib/hooks/answer-compaction.ts";
import { describeRemembered } from "../lib/hooks/remembered-notes.ts";
import type { HookInput, Reply } from "../lib/hooks/run-hook.ts";
import { forgetSaid } from "../lib/hooks/said.ts";
import { peekSession } from "./ingest/peek.ts";

export function recoverFromCompaction({ session, transcript, cwd }: HookInput): Reply {
  forgetSaid(session);
  const archive = openForReading();
  const known = findSession(archive, session);
  const entries = known ? listWorkEntries(archive, { ...EVERYTHING, session: known.id }) : [];
  const lost = describeLostDetail(peekSession(archive, session, transcript, cwd), entries);
  return { injection: [describeRemembered(cwd), lost].filter(Boolean).join("\n"), topics: [] };
}
