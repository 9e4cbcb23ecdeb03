import { basename } from "node:path";
import { normalizeRemote } from "../../projects/checkout.ts";
import type { Event, Mark, Message, ToolCall, ToolResult, Usage } from "../event.ts";
import { parseRecord } from "../files.ts";
import { asCount, asFields, asList, asText, asTime, type Fields } from "../json.ts";
import type { Memory, Transcript } from "../source.ts";
import { readItemCalls, readRawCall, readRawOutput } from "./tools.ts";

const INJECTED =
  /^\s*(?:# AGENTS\.md instructions|<(?:environment_context|user_instructions|user_shell_command|turn_aborted|subagent_notification|skill)\b)/;

/** A call may come with its result, or name the id that its result will have. */
export type Piece =
  Message | Mark | Usage | (ToolCall & { result?: Omit<ToolResult, "call">; callId?: string }) | ToolResult;

/**
 * Codex gives no lasting ids, and rewrites old files in its new format. So each event is known by its number among
 * those of its kind in the file.
 */
export function parseLine(line: Buffer, { path }: Transcript, memory: Memory): Event[] {
  const record = parseRecord(line);
  const payload = asFields(record.payload);
  const time = asTime(record.timestamp);
  if (!time || (record.ordinal !== undefined && asCount(record.ordinal) < asCount(memory.start))) return [];
  if (record.type === "session_meta" && memory.cwd === undefined) rememberHeader(payload, memory);
  if (record.type === "turn_context")
    Object.assign(memory, { cwd: asText(payload.cwd) || memory.cwd, model: payload.model });

  const file = basename(path).replace(/^rollout-.{19}-|\.jsonl.*/g, "");
  const { subagent, headless } = memory as Record<string, boolean>;
  const where = {
    time,
    cwd: asText(memory.cwd) || undefined,
    branch: asText(memory.branch) || undefined,
    subagent,
    headless,
  };
  const pending = asFields(memory.pending) as Record<string, unknown>;
  memory.pending = pending;
  const events = readPieces(record, payload, memory).flatMap((piece): Event[] => {
    if (piece.kind === "result") {
      const call = asText(pending[piece.call]);
      delete pending[piece.call];
      return [{ ...where, ...piece, id: call, call }];
    }
    memory[piece.kind] = asCount(memory[piece.kind]) + 1;
    const id = `${file} ${piece.kind} ${memory[piece.kind]}`;
    if (piece.kind !== "tool") return [{ ...where, ...piece, id }];
    if (piece.callId) pending[piece.callId] = id;
    return [{ ...where, ...piece, id }, ...(piece.result ? [{ ...where, ...piece.result, id, call: id }] : [])];
  });
  // The remote is of the place, which only an event gives.
  const url = events.some(({ kind }) => kind === "prompt") && asText(memory.remote);
  return url ? [...events, { kind: "remote", url }] : events;
}

function rememberHeader(header: Fields, memory: Memory): void {
  const git = asFields(header.git);
  Object.assign(memory, {
    cwd: asText(header.cwd),
    branch: git.branch,
    remote: normalizeRemote(asText(git.repository_url)),
    headless: header.source === "exec",
    subagent: "subagent" in asFields(header.source),
    start: header.subagent_history_start_ordinal,
    hasItems: header.history_mode === "paginated",
  });
}

// Everything is written twice, as the model saw it and as the user did. Each kind is taken from one of the two.
function readPieces({ type }: Fields, payload: Fields, memory: Memory): Piece[] {
  if (type === "compacted") return [{ kind: "compaction", text: "" }];
  if (type === "event_msg") return readEvent(payload, memory);
  if (type === "token_usage_record") {
    memory.hasUsageRecords = true;
    return [readUsage(payload.usage, payload.model, memory)];
  }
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
      const text = said.split("## My request for Codex:").at(-1)?.trim();
      return text && !memory.subagent && !INJECTED.test(text) ? [{ kind: "prompt", text }] : [];
    }
    case "agent_message":
    case "AgentMessage":
      return said ? [{ kind: "reply", text: said }] : [];
    case "turn_aborted":
      return [{ kind: "interrupt", text: "" }];
    case "task_complete":
      return error ? [{ kind: "outage", text: error }] : [];
    case "token_count":
      return readTokenCount(asFields(event.info), memory);
    default:
      return memory.hasItems && event.type === "item_completed" ? readItemCalls(item) : [];
  }
}

/** Older versions repeat this event, so it counts only when the running total has moved. */
function readTokenCount(info: Fields, memory: Memory): Piece[] {
  const total = asCount(asFields(info.total_token_usage).total_tokens);
  if (memory.hasUsageRecords || total === 0 || total === memory.total) return [];
  memory.total = total;
  return [readUsage(info.last_token_usage, undefined, memory)];
}

function readUsage(usage: unknown, model: unknown, memory: Memory): Usage {
  const counts = asFields(usage);
  const [cacheRead, cacheWrite5m] = [asCount(counts.cached_input_tokens), asCount(counts.cache_write_input_tokens)];
  const input = Math.max(0, asCount(counts.input_tokens) - cacheRead - cacheWrite5m);
  const tokens = { input, output: asCount(counts.output_tokens), cacheRead, cacheWrite5m, cacheWrite1h: 0 };
  return {
    kind: "usage",
    model: asText(model ?? memory.model) || "codex",
    contextWindow: asCount(memory.window) || undefined,
    ...tokens,
  };
}
