import { basename, dirname } from "node:path";
import type { Event, EventMeta } from "../../events/event.ts";
import { asFields, asList, asText, asTime, type Fields } from "../../system/json.ts";
import { parseRecord } from "../files.ts";
import { joinParts, readCall, readResponse } from "../gemini/parts.ts";
import type { Memory, Transcript } from "../source.ts";
import { API_RESPONSE, isCountedByReply, readReplyUsage, readTelemetryUsage } from "./usage.ts";

const HOOK_TEXT = /<qwen:user-prompt-submit-context>[\s\S]*?<\/qwen:user-prompt-submit-context>/g;

/** A fork's copies keep their `uuid`, by which the archive knows them. Calls are numbered anew in each session. */
export function parseLine(line: Buffer, { path }: Transcript, memory: Memory): Event[] {
  const record = parseRecord(line);
  const time = asTime(record.timestamp);
  const uuid = asText(record.uuid);
  if (!time || !uuid) return [];
  if (isCountedByReply(record, path)) return [];
  const subagent = basename(dirname(dirname(path))) === "subagents";
  const eventMeta = {
    id: `qwen ${uuid}`,
    time,
    cwd: asText(record.cwd) || undefined,
    branch: asText(record.gitBranch) || undefined,
    subagent,
  };
  const parts = asList(asFields(record.message).parts);
  if (record.type === "user") return [...readPrompt(record, parts, eventMeta), ...readTurnStart(record, eventMeta)];
  if (record.subtype === "rewind") return readTurnStart(record, eventMeta);
  if (record.type === "assistant") return readReply(record, parts, eventMeta, memory);
  if (record.type === "system") return readSystem(record, eventMeta, memory);
  const { status } = asFields(record.toolCallResult);
  return parts
    .filter((part) => part.functionResponse)
    .map((part) => ({
      ...eventMeta,
      ...readResponse(`${memory.caller} ${asText(asFields(part.functionResponse).id)}`, status, part),
    }));
}

function readPrompt({ provenance, subtype, systemPayload }: Fields, parts: Fields[], eventMeta: EventMeta): Event[] {
  const isTyped = provenance ? provenance === "real_user" : !subtype || subtype === "mid_turn_user_message";
  const text = asText(asFields(systemPayload).displayText) || joinParts(parts).replace(HOOK_TEXT, "").trim();
  return isTyped && text && !eventMeta.subagent ? [{ ...eventMeta, kind: "prompt", text }] : [];
}

/** A rewind's record has the same parent as the first prompt that it takes back, and is the parent of what follows. */
function readTurnStart({ parentUuid, subtype }: Fields, { id, time, subagent }: EventMeta): Event[] {
  if (subagent || parentUuid === undefined || (subtype && subtype !== "rewind")) return [];
  // All prompts get the same id, because two prompts with one parent are not a rewind unless there is a rewind record.
  return [{ kind: "turn", id: subtype ? id : "prompt", time, point: asText(parentUuid) }];
}

function readReply(record: Fields, parts: Fields[], eventMeta: EventMeta, memory: Memory): Event[] {
  const text = joinParts(parts);
  const calls = parts.filter((part) => part.functionCall).map((part) => asFields(part.functionCall));
  if (calls.length > 0) memory.caller = eventMeta.id;
  return [
    ...(text ? [{ ...eventMeta, kind: "reply", text } as const] : []),
    ...calls.map((call) => ({ ...eventMeta, id: `${eventMeta.id} ${asText(call.id)}`, ...readCall(call) })),
    ...readReplyUsage(record, eventMeta, memory),
  ];
}

function readSystem({ subtype, systemPayload, version }: Fields, eventMeta: EventMeta, memory: Memory): Event[] {
  const { uiEvent, customTitle, titleSource } = asFields(systemPayload);
  const event = asFields(uiEvent);
  if (subtype === "chat_compression") return [{ ...eventMeta, kind: "compaction", text: "" }];
  if (subtype === "custom_title" && asText(customTitle))
    return [{ kind: "title", text: asText(customTitle), byUser: titleSource !== "auto" }];
  if (event["event.name"] === "qwen-code.api_error")
    return [{ ...eventMeta, kind: "outage", text: asText(event.error_message) }];
  if (event["event.name"] !== API_RESPONSE) return [];
  memory.telemetryVersion = asText(version);
  return readTelemetryUsage(event, eventMeta, memory);
}
