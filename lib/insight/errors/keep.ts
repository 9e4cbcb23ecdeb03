import { redactEnds } from "../../redact/redact.ts";

const HEAD = 600;
const TAIL = 1000;

/** What the archive keeps of a failure's output. A new error goes through this too, or its signature could differ. */
export function keepFailure(output: string): string {
  return redactEnds(output, HEAD, TAIL).trim();
}
