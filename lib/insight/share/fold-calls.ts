import type { Token } from "markdown-it";
import type { StoredEvent } from "../../archive/events.ts";
import { unique } from "../../system/collections.ts";
import { joinFacts } from "../../text/layout.ts";
import { countOf, listSome, oneLine, shorten } from "../../text/shorten.ts";
import { parseMessage } from "./parse-message.ts";
import { codeBlock, fold, inlineCode, paragraph, plain, remark, strong } from "./tokens.ts";

const LABEL_LENGTH = 80;
const TOOLS_NAMED = 4;

/** Tool calls in a row, behind one line that says what they were. */
export function foldCalls(calls: StoredEvent[]): Token[] {
  const failed = calls.filter(({ outcome }) => outcome === "failed").length;
  const label = joinFacts([nameCalls(calls), failed > 0 && (calls.length > 1 ? `${failed} failed` : "failed")]);
  return fold(label, calls.flatMap(describeCall));
}

function nameCalls(calls: StoredEvent[]): string {
  const [only] = calls;
  if (only && calls.length === 1) {
    const subject = only.ref?.split(/[\\/]/).at(-1) ?? only.text;
    return joinFacts([only.tool, shorten(subject, LABEL_LENGTH)]);
  }
  return `${countOf(calls.length, "tool call")}: ${listSome(unique(calls.map(({ tool }) => tool ?? "")), TOOLS_NAMED)}`;
}

function describeCall({ tool, action, ref, text, outcome, output, subagent }: StoredEvent): Token[] {
  const notes = joinFacts([
    subagent > 0 && "by a subagent",
    action === "edit" && text && "new lines only",
    outcome !== "ok" && outcome,
  ]);
  const head = strong(oneLine(tool ?? "Tool"));
  if (ref) head.push(plain(" "), inlineCode(ref));
  if (notes) head.push(plain(` (${notes})`));
  const blocks = paragraph(head);
  if (text) blocks.push(...(action === "plan" ? parseMessage(text) : [codeBlock(text)]));
  if (output) blocks.push(...remark(action === "delegate" ? "Report:" : "Output:"), codeBlock(output));
  else if (output === null && action === "run" && outcome !== "declined") blocks.push(...remark("Output not kept."));
  return blocks;
}
