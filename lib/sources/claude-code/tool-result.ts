import type { Event, EventMeta, ToolResult } from "../../events/event.ts";
import { asText, type Fields } from "../../system/json.ts";
import { joinText, readTag, removeTag } from "./content.ts";
import { withMeta } from "./event-meta.ts";

const DECLINED =
  /^(?:The user doesn't want to |\[Request interrupted|Permission (?:for this|to use) |Claude requested permissions? to |This command requires approval|User rejected |Cancelled: parallel tool call|Sibling tool call errored|PreToolUse:\S+ hook )/;
const REASON = /(?:following reason for the rejection|To tell you how to proceed, the user said):/;
const REASON_FOOTER = "\n\nNote: The user's next message";
const ANSWERED = /^(?:User has answered your questions?|Your questions have been answered): /;
const ANSWERS_FOOTER = ". You can now continue with ";
/** What Conductor's replacement for AskUserQuestion returns. */
const RESPONSES = "User responses:\n";

/** The result, and a prompt if it carries words of the user. */
export function readToolResult(block: Fields, eventMeta: EventMeta, id: string): Event[] {
  const text = unwrapOutput(joinText(block.content));
  const call = asText(block.tool_use_id);
  const outcome = judgeOutcome(block, text);
  const result = withMeta({ kind: "result", call, outcome, text }, eventMeta, id);
  const words = outcome === "declined" ? readReason(text) : readAnswers(text);
  if (!words || eventMeta.subagent) return [result];
  return [result, withMeta({ kind: "prompt", text: words }, eventMeta, `${id}:words`)];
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
  return lead ? cutAt(text.slice(lead.index + lead[0].length), REASON_FOOTER).trim() : "";
}

/** Answers come as `"question"="answer", "question"="answer"`, with nothing escaped. */
function readAnswers(text: string): string {
  if (text.startsWith(RESPONSES)) return text.slice(RESPONSES.length).trim();
  if (!ANSWERED.test(text)) return "";
  const [, ...pieces] = cutAt(text, ANSWERS_FOOTER).split('"="');
  return pieces
    .map((piece, index) => {
      const nextQuestion = index < pieces.length - 1 ? piece.lastIndexOf(', "') : -1;
      const answer = nextQuestion === -1 ? piece : piece.slice(0, nextQuestion);
      const [choice = "", notes] = answer.split(" user notes: ");
      return [cutAt(choice, " selected preview:").replace(/"$/, ""), notes].filter(Boolean).join(": ");
    })
    .join("\n")
    .trim();
}

function cutAt(text: string, footer: string): string {
  return text.split(footer, 1)[0] ?? "";
}
