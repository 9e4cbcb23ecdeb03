import { runHook } from "../lib/hooks/run-hook.ts";
import { judgePrompt } from "../lib/recall/gate.ts";
import { enableCompileCache } from "../lib/system/compile-cache.ts";

runHook("UserPromptSubmit", async (input) => {
  const verdict = judgePrompt(input.field("prompt"));
  if (!verdict.question) return undefined;
  enableCompileCache();
  const { answerPrompt } = await import("../lib/hooks/answer-prompt.ts");
  return answerPrompt(verdict, input);
});
