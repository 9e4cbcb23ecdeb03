import type { Event, EventMeta, ToolAction, ToolCall, ToolResult } from "../../events/event.ts";
import { resolve } from "../../system/folders.ts";
import { asFields, asNumber, asText, type Fields } from "../../system/json.ts";
import { readPatchedFiles } from "../codex/patch.ts";
import type { Memory } from "../source.ts";

const ACTIONS = new Map<string, ToolAction>([
  ["bash", "run"],
  ["powershell", "run"],
  ["local_shell", "run"],
  ["view", "read"],
  ["create", "edit"],
  ["edit", "edit"],
  ["str_replace", "edit"],
  ["insert", "edit"],
  ["grep", "search"],
  ["rg", "search"],
  ["glob", "search"],
  ["web_search", "search"],
  ["task", "delegate"],
  ["exit_plan_mode", "plan"],
]);

const EXIT_LINE = /\n?<[^<>\n]*\bexit code (-?\d+)>\s*$/;
const TYPED_ANSWER = "User responded: ";

/** The calls that await their result, by the id that the model gave them, which a gateway may use again. */
type Pending = Record<string, { ids: string[]; isQuestion: boolean }>;

/** A patch gives one call for each of its files. */
export function readCalls(data: Fields, eventMeta: EventMeta, memory: Memory): Event[] {
  const calls = describeCall(data, eventMeta.cwd ?? "/").map((call, index) => ({
    ...eventMeta,
    ...call,
    id: `${eventMeta.id} ${index}`,
  }));
  const pending = { ids: calls.map(({ id }) => id), isQuestion: data.toolName === "ask_user" };
  memory.pending = { ...asFields(memory.pending), [keyOf(data)]: pending };
  return calls;
}

export function readResults(data: Fields, eventMeta: EventMeta, memory: Memory): Event[] {
  const { [keyOf(data)]: pending, ...others } = asFields(memory.pending) as Pending;
  if (!pending) return [];
  memory.pending = others;
  const printed = asText(asFields(data.result).content) || asText(asFields(data.error).message);
  const text = printed.replace(EXIT_LINE, "");
  const outcome = judgeOutcome(data, printed);
  const events = pending.ids.map((call): Event => ({ ...eventMeta, kind: "result", call, outcome, text }));
  if (pending.isQuestion && text.startsWith(TYPED_ANSWER))
    events.push({ ...eventMeta, kind: "prompt", text: text.slice(TYPED_ANSWER.length) });
  return events;
}

function keyOf({ parentToolCallId, toolCallId }: Fields): string {
  return `${asText(parentToolCallId)} ${asText(toolCallId)}`;
}

function describeCall(data: Fields, cwd: string): ToolCall[] {
  const input = asFields(data.arguments);
  const name = asText(data.toolName) || "tool";
  const tool = data.mcpServerName ? `mcp__${asText(data.mcpServerName)}__${asText(data.mcpToolName)}` : name;
  const patched = readPatchedFiles(asText(data.arguments) || asText(input.input ?? input.patch), cwd);
  if (patched.length > 0) return patched.map((file) => ({ kind: "tool", tool, action: "edit", ...file }));
  // Early versions had one tool for all work on files.
  const action = ACTIONS.get(name === "str_replace_editor" ? asText(input.command) : name) ?? "other";
  const path = asText(input.path) ? resolve(cwd, asText(input.path)) : undefined;
  if (action === "read") return [{ kind: "tool", tool, action, path, text: "" }];
  if (action === "edit") {
    const text = asText(input.new_str ?? input.file_text);
    return [{ kind: "tool", tool, action, path, text, replaced: asText(input.old_str) }];
  }
  const text = asText(input.command ?? input.pattern ?? input.query ?? input.prompt ?? input.url ?? input.summary);
  return [{ kind: "tool", tool, action, path, text }];
}

/** Copilot reports a failed shell command as a success. Older versions give its exit code only in the text. */
function judgeOutcome({ success, error, shellExecution }: Fields, printed: string): ToolResult["outcome"] {
  if (["denied", "rejected"].includes(asText(asFields(error).code))) return "declined";
  const code = asFields(shellExecution).exitCode ?? printed.match(EXIT_LINE)?.[1];
  return success === false || asNumber(code) !== 0 ? "failed" : "ok";
}
