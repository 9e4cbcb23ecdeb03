import type { Token } from "markdown-it";
import { isWithdrawn, type StoredEvent } from "../../archive/events.ts";
import { GAP } from "../../redact/cut.ts";
import { formatClock, formatDate, formatMoment } from "../../system/time.ts";
import { oneLine } from "../../text/shorten.ts";
import { foldCalls } from "./fold-calls.ts";
import { isWebAddress } from "./links.ts";
import { parseMessage } from "./parse-message.ts";
import { codeBlock, fold, heading, inlineCode, link, paragraph, plain, quote, remark, rule, strong } from "./tokens.ts";

/** The archive cuts no prompt or reply to less than this, so the mark in a shorter one was typed. */
const SHORTEST_CUT_MESSAGE = 7000;
const FOOTER =
  "Shared with ccrecall. Recognised secrets are masked, and ~ stands for a home folder. " +
  "Long texts are kept only in part: […] marks a gap. Images, thinking and files that were only read are not kept.";

/** What a document tells. All its text is redacted already. */
export interface Conversation {
  title: string;
  facts: string;
  agent: string;
  events: StoredEvent[];
  urlOfCommit(commit: StoredEvent): string | undefined;
}

type Run = [StoredEvent, ...StoredEvent[]];

/** The document as tokens, from which both its markdown and its HTML are written. */
export function composeDocument(conversation: Conversation): Token[] {
  const { title, facts, agent, events } = conversation;
  const blocks = [heading(1, title), remark(facts)];
  let speaker: string | undefined;
  let day = formatDate(events[0]?.time ?? 0);
  for (const run of splitIntoRuns(events)) {
    const [event] = run;
    if (isWithdrawn(event)) {
      blocks.push(remark("The conversation was rewound here. What was withdrawn is left out."));
      continue;
    }
    const isUser = event.kind === "prompt" && !event.subagent;
    if (isUser || speaker !== agent) {
      speaker = isUser ? "User" : agent;
      const time = formatDate(event.time) === day ? formatClock(event.time) : formatMoment(event.time);
      day = formatDate(event.time);
      blocks.push(heading(2, `${speaker} · ${time}`));
    }
    blocks.push(describeRun(run, conversation));
  }
  return [...blocks, rule(), remark(FOOTER)].flat();
}

/** Tool calls in a row make one run, and so do withdrawn events. Any other event is a run of its own. */
function splitIntoRuns(events: StoredEvent[]): Run[] {
  const runs: Run[] = [];
  const kindOfRun = (event: StoredEvent): string | false =>
    isWithdrawn(event) ? "withdrawn" : event.kind === "tool" && "calls";
  for (const event of events) {
    const last = runs.at(-1);
    if (last && kindOfRun(event) && kindOfRun(event) === kindOfRun(last[0])) last.push(event);
    else runs.push([event]);
  }
  return runs;
}

function describeRun(run: Run, { urlOfCommit }: Conversation): Token[] {
  const [event] = run;
  const { kind, text, ref, subagent } = event;
  switch (kind) {
    case "tool":
      return foldCalls(run);
    case "prompt":
    case "reply":
      if (subagent) return fold("A subagent's message", describeMessage(text));
      return kind === "reply" ? describeMessage(text) : quote(describeMessage(text), "prompt");
    case "commit":
      return announce("Commit", inlineCode(ref?.slice(0, 7) ?? ""), urlOfCommit(event), text);
    case "pull-request":
      return announce("Pull request", plain(`#${ref?.match(/\d+(?=\D*$)/)?.[0] ?? ""}`), ref, text);
    case "compaction":
      return remark("The conversation was compacted here.");
    case "interrupt":
      return remark("The user interrupted.");
    case "outage":
      return fold("The agent's API failed", [codeBlock(text)]);
  }
}

function describeMessage(text: string): Token[] {
  const isCut = text.length > SHORTEST_CUT_MESSAGE && text.includes(GAP);
  const note = remark("The archive keeps only the start and the end of this message.");
  return isCut ? [...parseMessage(text), ...note] : parseMessage(text);
}

function announce(what: string, name: Token, url: string | null | undefined, title: string): Token[] {
  const linked = url && isWebAddress(url) ? link(url, name) : [name];
  const rest = title ? [plain(` ${oneLine(title)}`)] : [];
  return paragraph([...strong(what), plain(" "), ...linked, ...rest], "result");
}
