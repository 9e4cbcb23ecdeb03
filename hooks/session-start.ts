import { runHook } from "../lib/hooks/run-hook.ts";
import { noteLiveSession } from "../lib/system/live-session.ts";

runHook("SessionStart", async (input) => {
  noteLiveSession(input.session);
  if (input.field("source") !== "compact") return undefined;
  const { recoverFromCompaction } = await import("../workers/compaction.ts");
  return recoverFromCompaction(input);
});
