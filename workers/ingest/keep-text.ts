import type { StoredEvent } from "../../lib/archive/events.ts";
import { FAILURE_ENDS, keepFailure } from "../../lib/insight/errors/keep.ts";
import { redactEnds } from "../../lib/redact/redact.ts";
import type { ToolCall, ToolResult } from "../../lib/sources/event.ts";
import { type Ends, keepNewLines, keepTellingLines } from "../../lib/text/telling-lines.ts";

/** How many characters the archive keeps from each end. */
export const KEPT = {
  message: [24_000, 8000],
  report: [6000, 2000],
  written: [5000, 1000],
  command: [5000, 1000],
  call: [1000, 400],
  output: [160, 320],
  label: [300, 0],
} satisfies Record<string, Ends>;

const OUTPUT_BUDGET = 2800;
/** Lines are chosen from this much of a text, all of which is redacted first. */
const SEARCHED: Ends = [48_000, 48_000];

/** Commands whose output is a file's contents. */
const PRINTS_FILE = /^\s*(?:cat|head|tail|sed -n|bat|nl|less)\s[^;&>]*$/;
const QUOTED = /"(?:[^"\\]|\\.)*"|'[^']*'/g;
/** The start of a pipeline that prints files, parts of them, their names, or nothing of its own. */
const READS =
  /^[\s(]*(?:(?:do|then|else) +)?(?:$|#|(?:cd|echo|for|done|if|fi|cat|head|tail|sed|awk|bat|nl|less|[ef]?grep|rg|ag|ls|find|fd|tree|diff|gh pr diff|git (?:-C \S+ |--no-pager )*(?:diff|show|grep|blame|ls-files|ls-tree|cat-file))(?:\s|$))/;
/** Tools that read or search, by a word of their name, and the agents' own bookkeeping. */
const READING_TOOL =
  /file|director|search|grep|glob|find|diff|fetch|docs|snapshot|page|resource|symbol|^read|_read$|_read_/i;
const BOOKKEEPING_TOOL = /todo|plan|AskUser|^(?:Skill|SendMessage|Team|Task(?!Output))/i;

type Call = Pick<StoredEvent, "text" | "tool" | "action">;

export function keep(text: string, [head, tail]: Ends): string {
  return text && redactEnds(text, head, tail).trim();
}

export function keepCallText({ action, text, replaced }: ToolCall): string {
  if (action === "edit") return keepWritten(text, replaced);
  return keep(text, action === "plan" ? KEPT.report : action === "run" ? KEPT.command : KEPT.call);
}

export function keepOutput(call: Call, { outcome, text }: ToolResult): string | null {
  if (outcome === "declined") return null;
  if (outcome === "failed") return isTelling(call) ? keepTelling(text, FAILURE_ENDS) : keepFailure(text);
  if (call.action === "delegate") return keep(text, KEPT.report);
  if (isTelling(call)) return keepTelling(text, KEPT.output).trim();
  return call.action === "run" && !PRINTS_FILE.test(call.text) ? keep(text, KEPT.output) : null;
}

/** The unchanged lines are dropped only after redaction, since one of them may name the secret on a new line. */
function keepWritten(text: string, replaced: string | undefined): string {
  const written = replaced ? keepNewLines(redactEnds(text, ...SEARCHED), replaced) : text;
  return redactEnds(written, ...KEPT.written).trimEnd();
}

/** The second redaction masks what only looks like a secret now that lines are gone, so that a later one changes nothing. */
function keepTelling(text: string, [head, tail]: Ends): string {
  const redacted = redactEnds(text, ...SEARCHED);
  // A failure's signature is made from a fixed number of characters at each end, which trimming would shift.
  if (redacted.length <= head + tail) return redacted.trim();
  const kept = keepTellingLines(redacted, OUTPUT_BUDGET, [head, tail]);
  return kept === redacted ? kept : redactEnds(kept, ...SEARCHED);
}

/** Whether the output says what happened, and is not just the contents of something that was read. */
function isTelling({ action, tool, text }: Call): boolean {
  if (action === "other") return !READING_TOOL.test(tool ?? "") && !BOOKKEEPING_TOOL.test(tool ?? "");
  if (action !== "run") return false;
  const pipelines = text
    .replace(QUOTED, '""')
    .replaceAll("\\\n", " ")
    .split(/&&|\|\||[;\n]/);
  return !pipelines.every((pipeline) => READS.test(pipeline));
}
