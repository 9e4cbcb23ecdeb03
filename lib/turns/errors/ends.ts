import { cutEnds } from "../../redact/cut.ts";

// The archive always has this many characters from each end of an output, and may have lines from between.
export const FAILURE_ENDS = [600, 1000] as const;
export const OUTPUT_ENDS = [160, 320] as const;

/** The ends of a command's output, which show whether it passed. In the middle, even passing tests print errors. */
export function endsOfOutput(output: string | null): string {
  return cutEnds(output ?? "", ...OUTPUT_ENDS);
}
