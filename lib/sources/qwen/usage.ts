import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Event, EventMeta, Tokens } from "../../events/event.ts";
import { asCount, asFields, asText, type Fields } from "../../system/json.ts";
import type { Memory } from "../source.ts";
import { splitTokens } from "../tokens.ts";

export const API_RESPONSE = "qwen-code.api_response";

/**
 * Whether a reply already counts this request. Recent versions keep telemetry in a file beside the chat. Each request
 * in it also has a reply in the chat or in a subagent's file, except those of background helpers.
 */
export function isCountedByReply({ systemPayload, sessionId }: Fields, path: string): boolean {
  const event = asFields(asFields(systemPayload).uiEvent);
  if (!path.endsWith(".telemetry.json") || event["event.name"] !== API_RESPONSE) return false;
  const project = path.slice(0, path.lastIndexOf("/chats/"));
  const subagentFile = join(project, "subagents", asText(sessionId), `agent-${asText(event.subagent_id)}.jsonl`);
  return !event.subagent_name || existsSync(subagentFile);
}

/**
 * A reply's usage is skipped if telemetry in the chat has counted it. The version is compared, because a session may be
 * resumed by a version without telemetry.
 */
export function readReplyUsage(reply: Fields, eventMeta: EventMeta, memory: Memory): Event[] {
  memory.window = asCount(reply.contextWindowSize);
  if (memory.telemetryVersion === asText(reply.version) || !reply.usageMetadata) return [];
  const counts = asFields(reply.usageMetadata);
  const sent = asCount(counts.promptTokenCount);
  const output = Math.max(0, asCount(counts.totalTokenCount) - sent);
  const tokens = splitTokens({ sent, output, cacheRead: asCount(counts.cachedContentTokenCount) });
  return [toUsage(eventMeta, reply.model, tokens, memory)];
}

/** Telemetry also covers background requests, which leave no reply. */
export function readTelemetryUsage(event: Fields, eventMeta: EventMeta, memory: Memory): Event[] {
  const sent = asCount(event.input_token_count);
  // Some providers leave thoughts out of the output, but not out of the total.
  const output = Math.max(asCount(event.output_token_count), asCount(event.total_token_count) - sent);
  const tokens = splitTokens({ sent, output, cacheRead: asCount(event.cached_content_token_count) });
  const subagent = eventMeta.subagent || Boolean(event.subagent_name);
  return [toUsage({ ...eventMeta, subagent }, event.model, tokens, memory)];
}

function toUsage(eventMeta: EventMeta, model: unknown, tokens: Tokens, memory: Memory): Event {
  const contextWindow = asCount(memory.window) || undefined;
  return { ...eventMeta, kind: "usage", model: asText(model) || "qwen", contextWindow, ...tokens };
}
