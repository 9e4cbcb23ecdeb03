import { runHook } from "../lib/hooks/run-hook.ts";
import { asksAboutThePast } from "../lib/recall/gate.ts";

runHook("UserPromptSubmit", async (input) => {
  const prompt = input.field("prompt");
  if (!asksAboutThePast(prompt)) return undefined;
  const { answerPrompt } = await import("../lib/hooks/answer-prompt.ts");
  return answerPrompt(prompt, input);
});
