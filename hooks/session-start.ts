import { runHook } from "../lib/hooks/run-hook.ts";
import { noteLiveSession } from "../lib/system/live-session.ts";
import { commandForUser } from "../lib/system/own-command.ts";
import { noteWarning, takeWarning } from "../lib/system/warnings.ts";

runHook("SessionStart", async (input) => {
  if (input.field("source") === "compact") {
    const { recoverFromCompaction } = await import("../workers/compaction.ts");
    return recoverFromCompaction(input);
  }
  noteLiveSession(input.session);
  const warning = process.env.CLAUDE_CODE_SESSION_ATTENDED === "0" ? undefined : takeWarning(commandForUser);
  // The worker clears this as soon as it has brought the log up to date.
  noteWarning("log");
  return { warning, topics: [] };
});
