import { redactEnds } from "../../redact/redact.ts";
import { FAILURE_ENDS } from "./ends.ts";

/** The ends of a failure's output, redacted. A new error goes through this too, or its signature could differ. */
export function keepFailure(output: string): string {
  return redactEnds(output, ...FAILURE_ENDS).trim();
}
