import type { ToolAction, ToolCall } from "../../events/event.ts";
import { asList, asText, type Fields } from "../../system/json.ts";

/** A longer value is left out entirely, because cutting it before redaction could leave half a secret. */
const MAX_VALUE_LENGTH = 20_000;
const MAX_INPUT_LENGTH = 30_000;
const MAX_INPUT_DEPTH = 3;
const EDIT_TOOLS = ["Edit", "MultiEdit", "Write", "NotebookEdit"];
const FILE_CONTENT_KEY = /^(?:(?:file|new|old)_?(?:contents?|text|str|string|source)|contents?|edits|patch|diff)$/i;

export function describeCall(tool: string, input: Fields): ToolCall {
  const path = asText(input.file_path) || asText(input.notebook_path) || asText(input.path) || undefined;
  if (EDIT_TOOLS.includes(tool)) return { kind: "tool", tool, action: "edit", path, ...readEdits(input) };
  const [action, text] = summarizeInput(tool, input);
  return { kind: "tool", tool, action, text, path };
}

function readEdits(input: Fields): Pick<ToolCall, "text" | "replaced"> {
  const edits = [input, ...asList(input.edits)];
  return {
    text: joinLines(edits.map((edit) => edit.new_string ?? edit.content ?? edit.new_source)),
    replaced: joinLines(edits.map((edit) => edit.old_string)),
  };
}

function summarizeInput(tool: string, input: Fields): [ToolAction, string] {
  switch (tool) {
    case "Bash":
    case "PowerShell":
      return ["run", asText(input.command)];
    case "Read":
    case "NotebookRead":
    case "LS":
      return ["read", ""];
    case "Grep":
    case "Glob":
      return ["search", asText(input.pattern)];
    case "WebSearch":
      return ["search", asText(input.query)];
    case "WebFetch":
      return ["read", asText(input.url)];
    case "Task":
    case "Agent":
      return ["delegate", joinLines([input.description, input.prompt])];
    case "ExitPlanMode":
    case "exit_plan_mode":
      return ["plan", asText(input.plan)];
    case "TodoWrite":
      return ["other", joinLines(asList(input.todos).map(renderTodo))];
    case "AskUserQuestion":
      return ["other", joinLines(asList(input.questions).map(({ question }) => question))];
    default:
      return ["other", renderInput(input)];
  }
}

function renderTodo({ status, content }: Fields): string {
  return `[${status === "completed" ? "x" : " "}] ${asText(content)}`;
}

function joinLines(values: unknown[]): string {
  return values.map(asText).filter(Boolean).join("\n");
}

function renderInput(input: Fields): string {
  let text = "";
  for (const line of listValues("", input, 0)) {
    if (text.length + line.length > MAX_INPUT_LENGTH) return `${text}…`;
    text += `${line}\n`;
  }
  return text.trimEnd();
}

function* listValues(key: string, value: unknown, depth: number): Generator<string> {
  if (value === null || depth > MAX_INPUT_DEPTH || FILE_CONTENT_KEY.test(key)) return;
  if (typeof value !== "object") {
    const text = String(value);
    yield `${key}: ${text.length > MAX_VALUE_LENGTH ? `(${text.length} characters)` : text}`;
    return;
  }
  for (const [name, inner] of Object.entries(value))
    yield* listValues(Array.isArray(value) ? key : name, inner, depth + 1);
}
