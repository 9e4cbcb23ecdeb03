import { runHook } from "../lib/hooks/run-hook.ts";

runHook("SessionStart");
