import type { Event, EventMeta } from "../../events/event.ts";
import { asFields, asText, type Fields } from "../../system/json.ts";
import { removeWrappers } from "../../text/wrappers.ts";
import type { Transcript } from "../source.ts";
import { hasAgentFile } from "./agent-file.ts";
import { readChannel } from "./channel.ts";
import { joinText, listBlocks, readTag } from "./content.ts";
import { withMeta } from "./event-meta.ts";
import { extractPrompt, extractScheduledTask } from "./prompt.ts";
import { readToolResult } from "./tool-result.ts";
import { readTurnStart } from "./turn-start.ts";

const COMPACTION_SUMMARY = "This session is being continued from a previous conversation";

export function readUser(record: Fields, eventMeta: EventMeta, transcript: Transcript): Event[] {
  const { content } = asFields(record.message);
  const events = readUserText(joinText(content), record, eventMeta, transcript);
  for (const [index, block] of listBlocks(content).entries()) {
    if (block.type === "tool_result") events.push(...readToolResult(block, eventMeta, `${eventMeta.id}:${index}`));
  }
  return [...events, ...readTurnStart(record, events, eventMeta, transcript)];
}

/** Many records with the role `user` were not written by the user. */
export function readUserText(wrapped: string, record: Fields, eventMeta: EventMeta, transcript: Transcript): Event[] {
  const text = removeWrappers(wrapped);
  if (!text || eventMeta.subagent) return [];
  // A compaction is recognised by its summary, because early versions write no `compact_boundary` record.
  if (record.isCompactSummary === true || text.startsWith(COMPACTION_SUMMARY)) {
    return [withMeta({ kind: "compaction", text: "" }, eventMeta)];
  }
  if (text.startsWith("<task-notification>")) return readNotification(text, eventMeta, transcript);
  const origin = asFields(record.origin).kind ?? (text.startsWith('<channel source="') ? "channel" : "human");
  if (origin === "channel") return readChannel(text, eventMeta);
  if (record.isMeta === true || origin !== "human") return [];
  if (text.startsWith("[Request interrupted")) return [withMeta({ kind: "interrupt", text: "" }, eventMeta)];
  if (text.startsWith("<bash-input>")) {
    return [withMeta({ kind: "tool", tool: "Bash", action: "run", text: readTag(text, "bash-input") }, eventMeta)];
  }
  if (text.startsWith("<bash-std")) {
    // No exit code is recorded for a `!` command.
    const output = `${readTag(text, "bash-stdout")}\n${readTag(text, "bash-stderr")}`.trim();
    return [withMeta({ kind: "result", call: asText(record.parentUuid), outcome: "ok", text: output }, eventMeta)];
  }
  const task = extractScheduledTask(text);
  if (task) return [withMeta({ kind: "prompt", text: task }, { ...eventMeta, headless: true })];
  const prompt = extractPrompt(text);
  return prompt ? [withMeta({ kind: "prompt", text: prompt }, eventMeta)] : [];
}

/** A background agent's conclusion, unless its own transcript has it. */
function readNotification(text: string, eventMeta: EventMeta, transcript: Transcript): Event[] {
  const result = readTag(text, "result");
  if (!result || hasAgentFile(transcript, readTag(text, "task-id"))) return [];
  return [withMeta({ kind: "reply", text: result }, { ...eventMeta, subagent: true })];
}
