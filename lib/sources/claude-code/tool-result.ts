import type { Event, EventMeta, ToolResult } from "../../events/event.ts";
import { asText, type Fields } from "../../system/json.ts";
import { unwrapPastes } from "../../text/pastes.ts";
import { removeTag } from "../../text/wrappers.ts";
import { readAnswers } from "./answers.ts";
import { joinText, readTag } from "./content.ts";
import { withMeta } from "./event-meta.ts";

const DECLINED =
  /^(?:The user doesn't want to |\[Request interrupted|Permission (?:for this|to use) |Claude requested permissions? to |This command requires approval|User rejected |Cancelled: parallel tool call|Sibling tool call errored|PreToolUse:\S+ hook )/;
const REASON = /(?:following reason for the rejection|(?:how to proceed, t|to the file\)\. T)he user said):/;
const REASON_FOOTER = "\n\nNote: The user's next message";

/** Returns the result, and also a prompt if the result contains the user's own words. */
export function readToolResult(block: Fields, eventMeta: EventMeta, id: string): Event[] {
  const text = unwrapOutput(joinText(block.content));
  const call = asText(block.tool_use_id);
  const outcome = judgeOutcome(block, text);
  const result = withMeta({ kind: "result", call, outcome, text }, eventMeta, id);
  const words = outcome === "declined" ? readReason(text) : readAnswers(text);
  if (!words || eventMeta.subagent) return [result];
  const answers = outcome === "declined" ? undefined : call;
  return [result, withMeta({ kind: "prompt", text: unwrapPastes(words), answers }, eventMeta, `${id}:words`)];
}

function unwrapOutput(output: string): string {
  const text = removeTag(output, "system-reminder");
  if (text.startsWith("<tool_use_error>")) return readTag(text, "tool_use_error") || text;
  if (text.startsWith("<persisted-output>")) return readTag(text, "persisted-output") || text;
  return text;
}

function judgeOutcome(block: Fields, text: string): ToolResult["outcome"] {
  if (block.is_error !== true) return "ok";
  return DECLINED.test(text) ? "declined" : "failed";
}

function readReason(text: string): string {
  const lead = REASON.exec(text);
  const [reason = ""] = lead ? text.slice(lead.index + lead[0].length).split(REASON_FOOTER, 1) : [];
  return reason.trim();
}
