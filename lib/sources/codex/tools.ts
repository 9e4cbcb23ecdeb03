import type { ToolCall, ToolResult } from "../../events/event.ts";
import { asCount, asFields, asList, asNumber, asText, type Fields, parseJson } from "../../system/json.ts";
import { readPatch, readPatchedFiles } from "./patch.ts";

/** A call may come with its result, or name the id that its result will have. */
export type Call = ToolCall & { result?: Omit<ToolResult, "call">; callId?: string };

/**
 * Reads the calls of a finished item. In "code mode" the raw calls are JavaScript, and only the items say what was run.
 */
export function readItemCalls(item: Fields): Call[] {
  const outcome =
    item.status === "declined" ? "declined" : item.status === "failed" || asCount(item.exit_code) > 0 ? "failed" : "ok";
  const result = { kind: "result", outcome, text: asText(item.aggregated_output) } as const;
  if (item.type === "CommandExecution")
    return [{ kind: "tool", tool: "shell", action: "run", text: spellCommand(item.command), result }];
  if (item.type === "McpToolCall")
    return [
      { kind: "tool", tool: `mcp__${asText(item.server)}__${asText(item.tool)}`, action: "other", text: "", result },
    ];
  return item.type === "FileChange"
    ? Object.entries(asFields(item.changes)).map(([path, change]) => ({
        ...readChange(path, asFields(change)),
        result,
      }))
    : [];
}

/** Reads a call in an older file, which has no items. */
export function readRawCall(call: Fields, cwd: string): Call[] {
  if (!asText(call.type).endsWith("_call")) return [];
  const input = asFields(call.action ?? parseJson(asText(call.arguments)));
  const command = spellCommand(input.command ?? input.cmd);
  const callId = asText(call.call_id);
  const patch = asText(call.input ?? input.input) || command;
  const patched = readPatchedFiles(patch, cwd);
  if (patched.length > 0) return patched.map((file) => ({ ...toEdit(file.path), ...file, callId }));
  if (command) return [{ kind: "tool", tool: "shell", action: "run", text: command, callId }];
  return [
    { kind: "tool", tool: asText(call.name) || asText(call.type), action: "other", text: asText(input.query), callId },
  ];
}

export function readRawOutput({ call_id, output }: Fields): ToolResult[] {
  const raw =
    asText(output) ||
    asList(output)
      .map(({ text }) => asText(text))
      .join("");
  const structured = asFields(parseJson(raw));
  const code =
    asFields(structured.metadata).exit_code ?? raw.match(/^(?:Process exited with code|Exit code:) (\d+)/m)?.[1];
  const text = asText(structured.output) || raw.replace(/^[\s\S]{0,300}?^Output:\n/m, "");
  return [{ kind: "result", call: asText(call_id), outcome: asNumber(code) === 0 ? "ok" : "failed", text }];
}

function readChange(path: string, { type, content, unified_diff }: Fields): ToolCall {
  return { ...toEdit(path), ...(type === "add" ? { text: asText(content) } : readPatch(asText(unified_diff))) };
}

function toEdit(path: string): ToolCall {
  return { kind: "tool", tool: "apply_patch", action: "edit", text: "", path };
}

/** `["bash", "-lc", "make"]` is `make`, and so is `["powershell.exe", "-Command", "make"]`. */
function spellCommand(command: unknown): string {
  if (!Array.isArray(command)) return asText(command);
  if (/(?:powershell|pwsh)(?:\.exe)?$/i.test(asText(command[0])) && command.at(-2) === "-Command")
    return asText(command.at(-1));
  return command.length === 3 && /^-l?c$/.test(asText(command[1])) ? asText(command[2]) : command.map(asText).join(" ");
}
