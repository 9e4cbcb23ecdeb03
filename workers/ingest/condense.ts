import type { StoredEvent } from "../../lib/archive/events.ts";
import { redact, redactEnds } from "../../lib/redact/redact.ts";
import type { Mark, Message, ToolCall, ToolResult } from "../../lib/sources/event.ts";

type Ends = [head: number, tail: number];

/** How many characters the archive keeps from each end. */
const KEPT = {
  message: [24_000, 8000],
  call: [900, 300],
  brief: [3000, 1000],
  failure: [600, 1000],
  output: [250, 450],
  mark: [300, 0],
} satisfies Record<string, Ends>;

const READS_OUR_RECORDS = /(?:^|[\s;&|(/'"])ccrecall(?:\.cjs)?['"]? +[a-z]|\bwork-timeline\//;
/** Commands whose output is a file's contents. */
const PRINTS_FILE = /^\s*(?:cat|head|tail|sed -n|bat|nl|less)\s[^;&>]*$/;

type Content = Pick<StoredEvent, "kind" | "text" | "tool" | "action" | "ref">;

/** What the archive keeps of an event, free of secrets. Paths are kept from `root`, so that worktrees agree. */
export function condenseEvent(event: Message | Mark | ToolCall, root: string): Content {
  const { kind } = event;
  if (kind !== "tool") {
    const ends = kind === "prompt" || kind === "reply" ? KEPT.message : KEPT.mark;
    return { kind, text: keep(event.text, ends), tool: null, action: null, ref: null };
  }
  const { tool, action, text, path } = event;
  const relative = path?.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;
  const ends = action === "plan" || action === "delegate" ? KEPT.brief : KEPT.call;
  return { kind, text: keep(text, ends), tool: redact(tool), action, ref: relative ? keep(relative, KEPT.call) : null };
}

export function condenseOutput(call: StoredEvent, { outcome, text }: ToolResult): string | null {
  if (isOurOwnCall(call) || outcome === "declined") return null;
  if (outcome === "failed") return keep(text, KEPT.failure);
  if (call.action === "delegate") return keep(text, KEPT.brief);
  return call.action === "run" && !PRINTS_FILE.test(call.text) ? keep(text, KEPT.output) : null;
}

/** What our commands and tools print is in the archive already. */
export function isOurOwnCall({ tool, text, ref }: Content): boolean {
  return tool !== null && (tool.includes("ccrecall") || READS_OUR_RECORDS.test(ref ?? text));
}

function keep(text: string, [head, tail]: Ends): string {
  return redactEnds(text, head, tail).trim();
}
