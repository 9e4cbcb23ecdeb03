import type { ToolAction, ToolCall, ToolResult } from "../../events/event.ts";
import { asFields, asList, asText, type Fields } from "../../system/json.ts";

// Qwen Code is a fork of Gemini CLI, and has the same message parts and tools.

const ACTIONS: Record<string, ToolAction> = {
  run_shell_command: "run",
  read_file: "read",
  read_many_files: "read",
  replace: "edit",
  edit: "edit",
  write_file: "edit",
  glob: "search",
  grep_search: "search",
  search_file_content: "search",
  list_directory: "search",
  google_web_search: "search",
  web_search: "search",
  task: "delegate",
  agent: "delegate",
  delegate_to_agent: "delegate",
  exit_plan_mode: "plan",
};

/** The text around the output in a shell command's result. The last line may be followed by advice to the model. */
const SHELL_HEADER =
  /^(?:Command: [\s\S]*?\n(?=Directory: ))?(?:Directory: .*\n)?Output(?: \(stdout and stderr combined\))?: /;
const SHELL_FOOTER =
  /(?:\n(?:Execution )?Error: \(none\))?(?:\nExit Code: (.*))?(?:\nSignal: .*)?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: (?![\s\S]*\nProcess Group PGID: )[\s\S]*)?$/;

/** What was said, without thoughts. */
export function joinParts(content: unknown): string {
  const parts = asList(content).filter((part) => part.thought !== true);
  return (
    asText(content) ||
    parts
      .map((part) => asText(part.text))
      .filter(Boolean)
      .join("\n")
  ).trim();
}

export function readCall({ name, args }: Fields): ToolCall {
  const tool = asText(name) || "tool";
  const action = (Object.hasOwn(ACTIONS, tool) && ACTIONS[tool]) || "other";
  const input = asFields(args);
  const path = asText(input.file_path ?? input.absolute_path) || undefined;
  if (action === "edit")
    return {
      kind: "tool",
      tool,
      action,
      path,
      text: asText(input.new_string ?? input.content),
      replaced: asText(input.old_string),
    };
  const text = asText(
    input.command ?? input.pattern ?? input.query ?? input.plan ?? input.prompt ?? input.url ?? input.path,
  );
  return { kind: "tool", tool, action, text, path };
}

/** A failed shell command may still be reported as a success, with its exit code only in the text. */
export function readResponse(call: string, status: unknown, part: Fields): ToolResult {
  const { name, response: given } = asFields(part.functionResponse);
  const response = asFields(given);
  const raw = asText(response.error ?? response.output).replace(
    /^<untrusted_context>\n|\n<\/untrusted_context>\s*$/g,
    "",
  );
  const { text, code } = name === "run_shell_command" ? readShellResult(raw) : { text: raw, code: undefined };
  const failed = status === "error" || response.error !== undefined || Number(code) > 0;
  return { kind: "result", call, text, outcome: status === "cancelled" ? "declined" : failed ? "failed" : "ok" };
}

function readShellResult(result: string): { text: string; code?: string } {
  const footer = SHELL_FOOTER.exec(result);
  const output = result.slice(0, footer?.index).replace(SHELL_HEADER, "");
  return { text: output === "(empty)" ? "" : output, code: footer?.[1] };
}
