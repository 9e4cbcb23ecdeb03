import { dirname, join } from "node:path";
import type { Event, EventMeta } from "../../events/event.ts";
import { readText } from "../../system/files.ts";
import { asFields, asList, asText, asTime, type Fields, parseJson } from "../../system/json.ts";
import { parseRecord } from "../files.ts";
import type { Memory, Transcript } from "../source.ts";
import { readCalls, readResults } from "./tools.ts";
import { noteReply, readCompaction, readRequest, readTotals } from "./usage.ts";

/** Every record has a UUID. A subagent's records are in its parent's file. */
export function parseLine(line: Buffer, { path }: Transcript, memory: Memory): Event[] {
  const record = parseRecord(line);
  const data = asFields(record.data);
  const [id, time] = [asText(record.id), asTime(record.timestamp)];
  if (!id || !time) return [];
  const subagent = Boolean(record.agentId || data.parentToolCallId);
  if (!subagent) notePlace(record.type === "session.context_changed" ? data : asFields(data.context), memory);
  memory.cwd ??= readWorkspace(path, "cwd");
  const eventMeta = {
    id: `copilot ${id}`,
    time,
    cwd: asText(memory.cwd) || undefined,
    branch: asText(memory.branch) || undefined,
    subagent,
  };
  switch (record.type) {
    case "user.message":
      // Skills, other agents and autopilot also send messages as the user. Those are not prompts.
      return subagent || data.isAutopilotContinuation || (data.source ?? "user") !== "user"
        ? []
        : [startTurn(eventMeta, memory), ...toMessage("prompt", data.content, eventMeta)];
    case "assistant.message":
      noteReply(time, memory);
      return [
        ...toMessage("reply", data.content, eventMeta),
        ...(subagent || asList(data.toolRequests).length > 0 ? [] : readTitle(path)),
      ];
    case "session.task_complete":
      return toMessage("reply", data.summary, eventMeta);
    case "tool.execution_start":
      return readCalls(data, eventMeta, memory);
    case "tool.execution_complete":
      return readResults(data, eventMeta, memory);
    case "session.usage_record":
      return readRequest(asFields(data.usage), eventMeta, memory);
    case "session.shutdown":
      return [...readTotals(data, eventMeta, memory), ...readTitle(path)];
    case "session.compaction_complete":
      if (data.success === false) return [];
      return [{ ...eventMeta, kind: "compaction", text: "" }, ...readCompaction(data, eventMeta, memory)];
    case "session.error":
      return [{ ...eventMeta, kind: "outage", text: asText(data.message) }];
    case "abort":
      return [{ ...eventMeta, kind: "interrupt", text: "" }];
    default:
      return [];
  }
}

/**
 * A rewind truncates the file and leaves no record. It is noticed when a second prompt follows the same earlier one.
 */
function startTurn({ id, time }: EventMeta, memory: Memory): Event {
  const point = asText(memory.lastTurn);
  memory.lastTurn = id;
  return { kind: "turn", id, point, time };
}

function notePlace({ cwd, branch }: Fields, memory: Memory): void {
  if (asText(cwd)) Object.assign(memory, { cwd, branch });
}

function toMessage(kind: "prompt" | "reply", content: unknown, eventMeta: EventMeta): Event[] {
  const text = asText(content).trim();
  return text ? [{ ...eventMeta, kind, text }] : [];
}

function readTitle(path: string): Event[] {
  const text = readWorkspace(path, "name") || readWorkspace(path, "summary");
  return text ? [{ kind: "title", text, byUser: readWorkspace(path, "user_named") === "true" }] : [];
}

/**
 * Reads a one-line value of the session's `workspace.yaml`. Hooks load this module, and a YAML parser would slow them
 * down.
 */
function readWorkspace(transcript: string, key: string): string {
  const yaml = readText(join(dirname(transcript), "workspace.yaml")) ?? "";
  const value = yaml.match(new RegExp(`^${key}: ([^|>].*)$`, "m"))?.[1] ?? "";
  if (value.startsWith('"')) return asText(parseJson(value));
  return value.startsWith("'") ? value.slice(1, -1).replaceAll("''", "'") : value;
}
