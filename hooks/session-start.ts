import { runHook } from "../lib/hooks/run-hook.ts";

runHook("SessionStart", async (input) => {
  if (input.field("source") !== "compact") return undefined;
  const { recoverFromCompaction } = await import("../workers/compaction.ts");
  return recoverFromCompaction(input);
});
