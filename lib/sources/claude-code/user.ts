import { asFields, asText, type Fields } from "../../system/json.ts";
import type { Event, Occasion } from "../event.ts";
import type { Transcript } from "../source.ts";
import { hasAgentFile } from "./agent-file.ts";
import { joinText, listBlocks, readTag } from "./content.ts";
import { stamp } from "./occasion.ts";
import { extractPrompt, removeWrappers } from "./prompt.ts";
import { readToolResult } from "./tool-result.ts";

const COMPACTION_SUMMARY = "This session is being continued from a previous conversation";

export function readUser(record: Fields, occasion: Occasion, transcript: Transcript): Event[] {
  const { content } = asFields(record.message);
  const events = readUserText(joinText(content), record, occasion, transcript);
  for (const [index, block] of listBlocks(content).entries()) {
    if (block.type === "tool_result") events.push(...readToolResult(block, occasion, `${occasion.id}:${index}`));
  }
  return events;
}

/** Much that has the role `user` was not written by one. */
export function readUserText(wrapped: string, record: Fields, occasion: Occasion, transcript: Transcript): Event[] {
  const text = removeWrappers(wrapped);
  if (!text || occasion.subagent) return [];
  // The summary makes the mark, since early versions write no `compact_boundary` before it.
  if (record.isCompactSummary === true || text.startsWith(COMPACTION_SUMMARY)) {
    return [stamp({ kind: "compaction", text: "" }, occasion)];
  }
  if (text.startsWith("<task-notification>")) return readNotification(text, occasion, transcript);
  if (record.isMeta === true || (asFields(record.origin).kind ?? "human") !== "human") return [];
  if (text.startsWith("[Request interrupted")) return [stamp({ kind: "interrupt", text: "" }, occasion)];
  if (text.startsWith("<bash-input>")) {
    return [stamp({ kind: "tool", tool: "Bash", action: "run", text: readTag(text, "bash-input") }, occasion)];
  }
  if (text.startsWith("<bash-std")) {
    // No exit code is recorded for a `!` command.
    const output = `${readTag(text, "bash-stdout")}\n${readTag(text, "bash-stderr")}`.trim();
    return [stamp({ kind: "result", call: asText(record.parentUuid), outcome: "ok", text: output }, occasion)];
  }
  const prompt = extractPrompt(text);
  return prompt ? [stamp({ kind: "prompt", text: prompt }, occasion)] : [];
}

/** A background agent's conclusion, unless its own transcript has it. */
function readNotification(text: string, occasion: Occasion, transcript: Transcript): Event[] {
  const result = readTag(text, "result");
  if (!result || hasAgentFile(transcript, readTag(text, "task-id"))) return [];
  return [stamp({ kind: "reply", text: result }, { ...occasion, subagent: true })];
}
