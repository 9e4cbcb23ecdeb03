import { hashNumber } from "../../system/hash.ts";
import { asFields, asText, asTime, type Fields } from "../../system/json.ts";
import type { Happening, Mark, Message, Occasion, ToolCall, ToolResult, Usage } from "../event.ts";
import { joinText } from "./content.ts";

/** When and where a record was written; undefined if it has no believable time. */
export function readOccasion(record: Fields): Occasion | undefined {
  const time = asTime(record.timestamp);
  if (time === undefined) return undefined;
  const branch = asText(record.gitBranch);
  return {
    id: asText(record.uuid) || `${time}:${hashNumber(joinText(asFields(record.message).content))}`,
    time,
    cwd: asText(record.cwd) || undefined,
    branch: branch === "" || branch === "HEAD" ? undefined : branch,
    subagent: record.isSidechain === true,
    headless: record.entrypoint === "sdk-cli",
  };
}

/** Fills in `what` field by field: on Node 20 spreading takes a tenth of the time of reading a transcript. */
export function stamp(
  what: Message | ToolCall | ToolResult | Mark | Usage,
  occasion: Occasion,
  id: string = occasion.id,
): Happening {
  const event = what as Happening;
  event.id = id;
  event.time = occasion.time;
  event.cwd = occasion.cwd;
  event.branch = occasion.branch;
  event.subagent = occasion.subagent;
  event.headless = occasion.headless;
  return event;
}
