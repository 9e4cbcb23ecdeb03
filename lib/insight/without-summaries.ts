import { ownCommand } from "../system/own-command.ts";

/** The one line that a look-up ends with when no entry in its scope has a summary. */
export function describeMissingSummaries(gain: string): string {
  return `Summaries would add ${gain}: ${ownCommand()} sync --history`;
}
