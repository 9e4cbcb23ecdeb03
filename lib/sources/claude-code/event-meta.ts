import type { EventMeta, Interruption, Message, TimedEvent, ToolCall, ToolResult, Usage } from "../../events/event.ts";
import { hashNumber } from "../../system/hash.ts";
import { asFields, asText, asTime, type Fields } from "../../system/json.ts";
import { joinText } from "./content.ts";

/** When and where a record was written, or undefined if it has no plausible time. */
export function readEventMeta(record: Fields): EventMeta | undefined {
  const time = asTime(record.timestamp);
  if (time === undefined) return undefined;
  const branch = asText(record.gitBranch);
  return {
    id: asText(record.uuid) || `${time}:${hashNumber(joinText(asFields(record.message).content))}`,
    time,
    cwd: asText(record.cwd) || undefined,
    branch: branch === "" || branch === "HEAD" ? undefined : branch,
    subagent: record.isSidechain === true,
    headless: record.entrypoint === "sdk-cli" || record.entrypoint === "claude-code-github-action",
  };
}

/**
 * Sets the fields of `what` one by one, because on Node 20 a spread takes a tenth of the time of reading a transcript.
 */
export function withMeta(
  what: Message | ToolCall | ToolResult | Interruption | Usage,
  eventMeta: EventMeta,
  id: string = eventMeta.id,
): TimedEvent {
  const event = what as TimedEvent;
  event.id = id;
  // The ids of these events come from the provider, and some gateways reuse ids.
  event.idMayRecur = what.kind === "tool" || what.kind === "result" || what.kind === "usage";
  event.time = eventMeta.time;
  event.cwd = eventMeta.cwd;
  event.branch = eventMeta.branch;
  event.subagent = eventMeta.subagent;
  event.headless = eventMeta.headless;
  return event;
}
