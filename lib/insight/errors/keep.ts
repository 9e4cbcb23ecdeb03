import { redactEnds } from "../../redact/redact.ts";

/** The archive always has this many characters from each end of a failure's output, and may have lines from between. */
export const FAILURE_ENDS = [600, 1000] as const;

/** The ends of a failure's output, redacted. A new error goes through this too, or its signature could differ. */
export function keepFailure(output: string): string {
  return redactEnds(output, ...FAILURE_ENDS).trim();
}
