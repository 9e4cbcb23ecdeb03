import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { makeFolder, PRIVATE_FILE } from "../../lib/system/files.ts";

const STEP_MS = 20_000;

export interface Session {
  id: string;
  cwd: string;
  branch: string;
}

export interface Turn {
  prompt: string;
  steps: Step[];
  reply: string;
}

/** Paths are relative to the session's folder. */
export type Step =
  | { run: string; output: string; fails?: true }
  | { read: string; content?: string }
  | { edit: string; before?: string; after?: string };

/** Where Claude Code, with its files in `config`, keeps this session. */
export function transcriptPath(config: string, { id, cwd }: Session): string {
  return join(config, "projects", cwd.replace(/[^A-Za-z0-9]/g, "-"), `${id}.jsonl`);
}

/** Appends the lines that Claude Code writes for one turn: the prompt at `time`, the rest `stepMs` apart. */
export function appendTurn(path: string, session: Session, turn: Turn, time: number, stepMs = STEP_MS): void {
  const records = [
    { type: "user", message: { role: "user", content: turn.prompt }, origin: { kind: "human" } },
    ...turn.steps.flatMap((step) => stepRecords(step, session.cwd)),
    assistantRecord({ type: "text", text: turn.reply }, "end_turn"),
  ];
  const uuids = records.map(() => randomUUID());
  const lines = records.map((record, index) =>
    JSON.stringify({
      parentUuid: uuids[index - 1] ?? null,
      isSidechain: false,
      ...record,
      uuid: uuids[index],
      timestamp: new Date(time + index * stepMs).toISOString(),
      entrypoint: "cli",
      cwd: session.cwd,
      sessionId: session.id,
      version: "2.1.358",
      gitBranch: session.branch,
    }),
  );
  makeFolder(dirname(path));
  appendFileSync(path, `${lines.join("\n")}\n`, { mode: PRIVATE_FILE });
}

/** What Claude Code gives a hook on stdin. */
export function hookInput(event: string, path: string, { id, cwd }: Session, fields?: object): string {
  return JSON.stringify({ hook_event_name: event, session_id: id, transcript_path: path, cwd, ...fields });
}

function stepRecords(step: Step, cwd: string): object[] {
  const id = newId("toolu");
  const { name, input, content } = describeTool(step, cwd);
  const result = { type: "tool_result", tool_use_id: id, content, is_error: "fails" in step };
  return [
    assistantRecord({ type: "tool_use", id, name, input }, "tool_use"),
    { type: "user", message: { role: "user", content: [result] }, toolUseResult: content },
  ];
}

function describeTool(step: Step, cwd: string): { name: string; input: object; content: string } {
  if ("run" in step) {
    return { name: "Bash", input: { command: step.run }, content: (step.fails ? "Exit code 1\n" : "") + step.output };
  }
  if ("read" in step) return { name: "Read", input: { file_path: join(cwd, step.read) }, content: step.content ?? "…" };
  const path = join(cwd, step.edit);
  const input = { file_path: path, old_string: step.before ?? "before", new_string: step.after ?? "after" };
  return { name: "Edit", input, content: `The file ${path} has been updated successfully.` };
}

function assistantRecord(block: object, stopReason: string): object {
  const usage = {
    input_tokens: 6,
    output_tokens: 120 + JSON.stringify(block).length,
    cache_read_input_tokens: 24_000,
    cache_creation_input_tokens: 1200,
  };
  const message = { id: newId("msg"), type: "message", role: "assistant", model: "claude-opus-5-6", content: [block] };
  return { type: "assistant", requestId: newId("req"), message: { ...message, stop_reason: stopReason, usage } };
}

function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll("-", "")}`;
}
