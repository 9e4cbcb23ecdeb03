import type { EventMeta, Interruption, Message, ToolResult, Usage } from "../../events/event.ts";
import { asCount, asFields, asList, asText, type Fields } from "../../system/json.ts";
import type { Memory } from "../source.ts";
import { type Call, readItemCalls, readRawCall, readRawOutput } from "./tools.ts";
import { readTokenCount, readUsageRecord, rememberSettings } from "./usage.ts";

/** An event that has no id, time or place yet. */
export type Piece = (Message & Partial<Pick<EventMeta, "headless">>) | Interruption | Usage | Call | ToolResult;

const INJECTED =
  /^\s*(?:# AGENTS\.md instructions|<(?:environment_context|user_instructions|user_shell_command|turn_aborted|subagent_notification|skill)\b)/;

/** Editors and the desktop app put what they attach first, and a marker before what was typed. */
const ATTACHED = /^\s*(?:[#<][\s\S]*?\n)??## My request(?: for Codex)?:|^[\s\S]*?## My request for Codex:/;

/** The desktop app can wake a thread on a schedule, which counts as a headless run. */
const HEARTBEAT = /^<heartbeat>\s*<automation_id>(?:[\s\S]*?<instructions>([\s\S]*)<\/instructions>)?/;

/**
 * Codex records everything twice, as the model saw it and as the user saw it. Each kind of event is read from only one.
 */
export function readPieces(type: unknown, payload: Fields, memory: Memory): Piece[] {
  if (type === "compacted") return [{ kind: "compaction", text: "" }];
  if (type === "event_msg") return readEvent(payload, memory);
  if (type === "token_usage_record") return readUsageRecord(payload, memory);
  if (type !== "response_item" || memory.hasItems) return [];
  return asText(payload.type).endsWith("_output") ? readRawOutput(payload) : readRawCall(payload, asText(memory.cwd));
}

function readEvent(event: Fields, memory: Memory): Piece[] {
  const item = asFields(event.item);
  const said =
    asText(event.message) ||
    asList(item.content)
      .map(({ text }) => asText(text))
      .join("\n");
  const error = asText(asFields(event.error).message);
  memory.window = asCount(event.model_context_window ?? asFields(event.info).model_context_window) || memory.window;
  switch (event.type === "item_completed" ? item.type : event.type) {
    case "user_message":
    case "UserMessage": {
      const text = said.replace(ATTACHED, "").trim();
      if (!text || memory.subagent || INJECTED.test(text)) return [];
      const heartbeat = HEARTBEAT.exec(text);
      if (!heartbeat) return [{ kind: "prompt", text }];
      return [{ kind: "prompt", text: heartbeat[1]?.trim() || text, headless: true }];
    }
    case "agent_message":
    case "AgentMessage":
      return said ? [{ kind: "reply", text: said }] : [];
    case "turn_aborted":
      return [{ kind: "interrupt", text: "" }];
    case "task_complete":
      return error ? [{ kind: "outage", text: error }] : [];
    case "thread_settings_applied":
      rememberSettings(asFields(event.thread_settings), memory);
      return [];
    case "token_count":
      return readTokenCount(asFields(event.info), memory);
    default:
      return memory.hasItems && event.type === "item_completed" ? readItemCalls(item) : [];
  }
}
