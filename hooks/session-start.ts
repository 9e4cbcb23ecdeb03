import { runHook } from "../lib/hooks/run-hook.ts";
import { forgetSaid } from "../lib/hooks/said.ts";

runHook("SessionStart", async (input) => {
  if (input.field("source") === "compact") forgetSaid(input.session);
  return undefined;
});
