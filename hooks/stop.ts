import { runHook } from "../lib/hooks/run-hook.ts";

// Any answer to Stop would make the model run again.
runHook("Stop");
