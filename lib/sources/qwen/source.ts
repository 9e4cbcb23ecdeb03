import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { readText } from "../../system/files.ts";
import type { Event, Occasion } from "../event.ts";
import { listAtDepth, parseRecord, readOpening } from "../files.ts";
import { joinParts, readCall, readResponse } from "../gemini/parts.ts";
import { asCount, asFields, asList, asText, asTime, type Fields, parseJson } from "../json.ts";
import type { Memory, Source, Transcript } from "../source.ts";

const HOOK_TEXT = /<qwen:user-prompt-submit-context>[\s\S]*?<\/qwen:user-prompt-submit-context>/g;

export const qwen: Source = {
  agent: "qwen",
  folders: () => [join(findRoot(), "projects")],
  findAll: () => qwen.folders().flatMap((folder) => listAtDepth(folder, 0).flatMap(findInProject)),
  isFork: (path) => readOpening(path).includes('"forkedFrom":'),
  parseLine,
};

function findRoot(): string {
  const home = process.env.QWEN_HOME || join(homedir(), ".qwen");
  const { advanced } = asFields(parseJson(readText(join(home, "settings.json"))?.trim() ?? ""));
  return process.env.QWEN_RUNTIME_DIR || asText(asFields(advanced).runtimeOutputDir).replace(/^~/, homedir()) || home;
}

function findInProject(project: string): Transcript[] {
  const isTranscript = (path: string): boolean => /^[^.]+\.jsonl$/.test(basename(path));
  const chats = ["chats", "chats/archive"]
    .flatMap((folder) => listAtDepth(join(project, folder), 0))
    .filter(isTranscript);
  const subagents = listAtDepth(join(project, "subagents"), 1).filter(isTranscript);
  return [
    ...chats.map((path) => ({ path, session: basename(path, ".jsonl") })),
    ...subagents.map((path) => ({ path, session: basename(dirname(path)) })),
  ];
}

/** A fork's copies keep their `uuid`, by which the archive knows them. Calls are numbered anew in each session. */
function parseLine(line: Buffer, { path }: Transcript, memory: Memory): Event[] {
  const record = parseRecord(line);
  const time = asTime(record.timestamp);
  const uuid = asText(record.uuid);
  if (!time || !uuid) return [];
  const subagent = basename(dirname(dirname(path))) === "subagents";
  const occasion = {
    id: `qwen ${uuid}`,
    time,
    cwd: asText(record.cwd) || undefined,
    branch: asText(record.gitBranch) || undefined,
    subagent,
  };
  const parts = asList(asFields(record.message).parts);
  if (record.type === "user") return readPrompt(record, parts, occasion);
  if (record.type === "assistant") return readReply(record, parts, occasion, memory);
  if (record.type === "system") return readSystem(record, occasion, memory);
  const { status } = asFields(record.toolCallResult);
  return parts
    .filter((part) => part.functionResponse)
    .map((part) => ({
      ...occasion,
      ...readResponse(`${memory.caller} ${asText(asFields(part.functionResponse).id)}`, status, part),
    }));
}

function readPrompt({ provenance, subtype, systemPayload }: Fields, parts: Fields[], occasion: Occasion): Event[] {
  const isTyped = provenance ? provenance === "real_user" : !subtype || subtype === "mid_turn_user_message";
  const text = asText(asFields(systemPayload).displayText) || joinParts(parts).replace(HOOK_TEXT, "").trim();
  return isTyped && text && !occasion.subagent ? [{ ...occasion, kind: "prompt", text }] : [];
}

function readReply(record: Fields, parts: Fields[], occasion: Occasion, memory: Memory): Event[] {
  const text = joinParts(parts);
  const calls = parts.filter((part) => part.functionCall).map((part) => asFields(part.functionCall));
  const counts = asFields(record.usageMetadata);
  const output = asCount(counts.totalTokenCount) - asCount(counts.promptTokenCount);
  if (calls.length > 0) memory.caller = occasion.id;
  memory.window = asCount(record.contextWindowSize);
  // Telemetry, where it is kept, counts the same request and those in the background too.
  const usage =
    memory.hasTelemetry || !record.usageMetadata
      ? []
      : [toUsage(occasion, record.model, counts.promptTokenCount, counts.cachedContentTokenCount, output, memory)];
  return [
    ...(text ? [{ ...occasion, kind: "reply", text } as const] : []),
    ...calls.map((call) => ({ ...occasion, id: `${occasion.id} ${asText(call.id)}`, ...readCall(call) })),
    ...usage,
  ];
}

function readSystem({ subtype, systemPayload }: Fields, occasion: Occasion, memory: Memory): Event[] {
  const { uiEvent, customTitle } = asFields(systemPayload);
  const event = asFields(uiEvent);
  if (subtype === "chat_compression") return [{ ...occasion, kind: "compaction", text: "" }];
  if (subtype === "custom_title" && asText(customTitle))
    return [{ kind: "title", text: asText(customTitle), byUser: true }];
  if (event["event.name"] === "qwen-code.api_error")
    return [{ ...occasion, kind: "outage", text: asText(event.error_message) }];
  if (event["event.name"] !== "qwen-code.api_response") return [];
  memory.hasTelemetry = true;
  const output = Math.max(
    asCount(event.output_token_count),
    asCount(event.total_token_count) - asCount(event.input_token_count),
  );
  const where = { ...occasion, subagent: occasion.subagent || Boolean(event.subagent_name) };
  return [toUsage(where, event.model, event.input_token_count, event.cached_content_token_count, output, memory)];
}

function toUsage(
  occasion: Occasion,
  model: unknown,
  sent: unknown,
  cached: unknown,
  output: number,
  memory: Memory,
): Event {
  const cacheRead = asCount(cached);
  const tokens = {
    input: Math.max(0, asCount(sent) - cacheRead),
    output: asCount(output),
    cacheRead,
    cacheWrite5m: 0,
    cacheWrite1h: 0,
  };
  return {
    ...occasion,
    kind: "usage",
    model: asText(model) || "qwen",
    contextWindow: asCount(memory.window) || undefined,
    ...tokens,
  };
}
