import { listSessionEvents, type StoredEvent, textOf } from "../archive/events.ts";
import { POSITIONS } from "../archive/ids.ts";
import { listSessionNotes } from "../archive/notes.ts";
import { describeCost, formatTokens, totalTokens } from "../cost/format.ts";
import { describeUsage, formatShare, type SessionUsage } from "../cost/session-usage.ts";
import { describeSession, type SessionOverview } from "../insight/session-overview.ts";
import { findConclusions } from "../insight/turns.ts";
import { speakerOf } from "../recall/hit.ts";
import { labelOfAgent } from "../sources/agents.ts";
import { UsageError } from "../system/errors.ts";
import { formatClock, formatMoment, toIso } from "../system/time.ts";
import { indent, joinFacts } from "../text/layout.ts";
import { renderMarkdown } from "../text/render-markdown.ts";
import { countOf } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { requireSession } from "./filters.ts";
import { count, defineOperation, flag, type InputOf, optionalWords, text } from "./operation.ts";

/** How many messages `--around` shows on each side. */
const CONTEXT = 4;
const OPENING_LENGTH = 700;

const INPUT = {
  id: optionalWords("id", 'the session: the start of its id, or "current" (the default)'),
  session: text("id", "the same"),
  recent: count("only the last so many prompts and replies, whole"),
  around: { ...count("the messages and tool calls around this one, as search numbers them"), least: 0 },
  summary: flag("have the model sum up the whole session; the result is kept"),
  full: flag("every message and tool call, whole"),
};

export default defineOperation({
  input: INPUT,
  examples: ["show 1a2b3c4d", "show 1a2b3c4d --around 42", "show current --recent 5"],
  catchesUp: ({ id, session }) => ((id ?? session ?? "current").toLowerCase() === "current" ? "own" : undefined),
  async run(input, caller) {
    const session = requireSession(input.id ?? input.session ?? "current", caller);
    const events = listSessionEvents(caller.archive, session.id);
    return {
      ...describeSession(caller.archive, session),
      ...describeUsage(caller.archive, session),
      summary: input.summary
        ? await (await import("../insight/session-summary.ts")).summariseSession(session, events)
        : null,
      entries: listSessionNotes(caller.archive, session.id).map(({ from, text }) => ({
        time: toIso(from),
        summary: text,
      })),
      messages: chooseMessages(events, input).map(describeMessage),
    };
  },
  text(session, style, { recent, around, full }) {
    if (session.summary) return `${formatHead(session, style)}\n\n${renderMarkdown(session.summary, style)}`;
    const isOverview = recent === undefined && around === undefined && !full;
    const log = session.entries.map(({ time, summary }) =>
      indent(summary, "  ", style, `${style.dim(formatMoment(Date.parse(time)))} `),
    );
    const messages = session.messages.map((message) => formatMessage(message, style, isOverview));
    const onward = style.dim("Prompts and conclusions only. For the rest: --around N, --recent N or --full.");
    return [formatHead(session, style), ...(isOverview ? [log.join("\n"), ...messages, onward] : messages)]
      .filter(Boolean)
      .join("\n\n");
  },
});

function chooseMessages(events: StoredEvent[], { recent, around, full }: InputOf<typeof INPUT>): StoredEvent[] {
  if (around !== undefined) {
    const middle = events.findIndex((event) => event.id % POSITIONS === around);
    if (middle < 0)
      throw new UsageError(`The session has no message ${around}. Its numbers go from 0 to ${events.length - 1}.`);
    return events.slice(Math.max(0, middle - CONTEXT), middle + CONTEXT + 1);
  }
  const spoken = events.filter(({ kind, subagent }) => !subagent && (kind === "prompt" || kind === "reply"));
  if (recent !== undefined) return spoken.slice(Math.max(0, spoken.length - recent));
  if (full) return events;
  const conclusions = new Set(findConclusions(events));
  return events.filter((event) => conclusions.has(event) || !["tool", "reply", "interrupt"].includes(event.kind));
}

interface Message {
  message: number;
  time: string;
  from: string;
  text: string;
  outcome: string | null;
  output: string | null;
}

function describeMessage(event: StoredEvent): Message {
  const { id, time, outcome, output } = event;
  return { message: id % POSITIONS, time: toIso(time), from: speakerOf(event), text: textOf(event), outcome, output };
}

function formatHead(session: SessionOverview & SessionUsage, style: Style): string {
  const { title, project, branch, agent, time, prompts, compacted } = session;
  const { models, cost, peakContextShare, succeededCalls, failedCalls } = session;
  const lines = [
    style.bold(title),
    joinFacts([
      project && style.accent(project),
      branch,
      labelOfAgent(agent),
      formatMoment(Date.parse(time)),
      countOf(prompts, "prompt"),
      compacted ? "compacted" : "not compacted",
    ]),
    cost.requests > 0 &&
      joinFacts([
        models.join(", "),
        `${formatTokens(totalTokens(cost))} tokens`,
        describeCost(cost),
        `context peak ${formatShare(peakContextShare)}`,
      ]),
    succeededCalls + failedCalls > 0 && `Tool calls: ${succeededCalls} succeeded, ${failedCalls} failed`,
  ];
  return `${indent(lines.filter(Boolean).join("\n"), "", style)}\n${style.dim(session.resume ?? session.session)}`;
}

function formatMessage(
  { message, time, from, text, outcome, output }: Message,
  style: Style,
  isBrief: boolean,
): string {
  const mishap = outcome && outcome !== "ok" ? ` ${style.bad(outcome)}` : "";
  const head = `${style.bold(from)} ${style.dim(`${formatClock(Date.parse(time))} #${message}`)}${mishap}`;
  const shown = isBrief && text.length > OPENING_LENGTH ? `${text.slice(0, OPENING_LENGTH).toWellFormed()}…` : text;
  const body = [shown, output && `→ ${output}`].filter(Boolean).join("\n");
  return body ? `${head}\n${indent(body, "  ", style)}` : head;
}
