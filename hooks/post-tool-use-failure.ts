import { runHook } from "../lib/hooks/run-hook.ts";

runHook("PostToolUseFailure", async (input) => {
  const { answerFailure } = await import("../lib/hooks/answer-failure.ts");
  return answerFailure(input);
});
