import type { Event, EventMeta, ToolCall, ToolResult } from "../../events/event.ts";
import { resolve } from "../../system/folders.ts";
import { asFields, asList, asMilliseconds, asText, type Fields } from "../../system/json.ts";
import { describeCall } from "../claude-code/tool-call.ts";
import { readPatch } from "../codex/patch.ts";

/** The equivalent Claude Code tool, which takes the same input apart from the spelling of its keys. */
const COUNTERPARTS = new Map([
  ["bash", "Bash"],
  ["read", "Read"],
  ["list", "LS"],
  ["edit", "Edit"],
  ["multiedit", "MultiEdit"],
  ["write", "Write"],
  ["apply_patch", "Edit"],
  ["grep", "Grep"],
  ["glob", "Glob"],
  ["websearch", "WebSearch"],
  ["codesearch", "WebSearch"],
  ["webfetch", "WebFetch"],
  ["task", "Task"],
  ["todowrite", "TodoWrite"],
  ["question", "AskUserQuestion"],
]);
const STOPPED_BY_USER = /^(?:Error: )?(?:The user (?:rejected|dismissed|has specified a rule)|Tool execution aborted)/;
const FEEDBACK = /^(?:Error: )?The user rejected .*? with the following feedback: (.+)/s;
const SUBAGENT_ANSWER = /^(?:<task |task_id: ).*\s+<task_result>\n([\s\S]*)\n<\/task_result>/;
const ABORTED_COMMAND = /<(?:shell|bash)_metadata>[^<]*User aborted the command/;

/** A call is read once it has ended, together with its result and with what the user typed in answer to it. */
export function readTool(part: Fields, partMeta: EventMeta): Event[] {
  const state = asFields(part.state);
  if (state.status !== "completed" && state.status !== "error") return [];
  const { start, end } = asFields(state.time);
  const cwd = partMeta.cwd && resolve(partMeta.cwd, asText(asFields(state.input).workdir));
  const started = { ...partMeta, cwd, time: asMilliseconds(start) ?? partMeta.time };
  const ended = { ...started, time: asMilliseconds(end) ?? started.time };
  const result = readResult(state);
  const events = readCalls(asText(part.tool) || "tool", state, cwd).flatMap((call, index): Event[] => {
    const id = `${partMeta.id} ${asText(part.callID)} ${index}`;
    return [
      { ...started, id, ...call },
      { ...ended, kind: "result", call: id, ...result },
    ];
  });
  const typed = readTypedAnswer(state);
  return typed ? [...events, { ...ended, kind: "prompt", text: typed }] : events;
}

/** A patch counts as one edit for each file that it changed. */
function readCalls(tool: string, { input, metadata }: Fields, cwd = "/"): ToolCall[] {
  const patched = tool === "apply_patch" ? asList(asFields(metadata).files) : [];
  const counterpart = COUNTERPARTS.get(tool) ?? tool;
  const calls =
    patched.length > 0 ? patched.map(readPatchedFile) : [describeCall(counterpart, respell(asFields(input)))];
  return calls.map((call) => ({
    ...call,
    tool,
    path: call.action === "other" ? call.path : call.path && resolve(cwd, call.path),
  }));
}

function readPatchedFile({ filePath, movePath, patch, diff }: Fields): ToolCall {
  const path = asText(movePath ?? filePath);
  return { kind: "tool", tool: "apply_patch", action: "edit", path, ...readPatch(asText(patch ?? diff)) };
}

function respell({ filePath, oldString, newString, edits, todos, ...others }: Fields): Fields {
  const renamed = {
    file_path: filePath,
    old_string: oldString,
    new_string: newString,
    edits: edits && asList(edits).map(respell),
    todos: todos && asList(todos).filter(({ status }) => status !== "cancelled"),
  };
  return { ...others, ...Object.fromEntries(Object.entries(renamed).filter(([, value]) => value !== undefined)) };
}

/** A command that fails is `completed` too. Its exit code is null if it was killed, as after a timeout. */
function readResult({ status, output, error, metadata }: Fields): Pick<ToolResult, "outcome" | "text"> {
  if (status === "error") {
    const text = asText(error);
    return { outcome: STOPPED_BY_USER.test(text) ? "declined" : "failed", text };
  }
  const { exit = 0 } = asFields(metadata);
  const text = asText(output).match(SUBAGENT_ANSWER)?.[1] ?? asText(output);
  return { outcome: exit === 0 ? "ok" : ABORTED_COMMAND.test(text) ? "declined" : "failed", text };
}

/** The reason given for refusing a call, or the answers to a question that were not picked from its options. */
function readTypedAnswer({ error, input, metadata }: Fields): string {
  const { answers } = asFields(metadata);
  const questions = asList(asFields(input).questions);
  const offered = questions.flatMap(({ options }) => asList(options).map(({ label }) => label));
  const given = questions.length > 0 && Array.isArray(answers) ? answers.flat().map(asText) : [];
  return asText(error).match(FEEDBACK)?.[1] ?? given.filter((answer) => !offered.includes(answer)).join("\n");
}
