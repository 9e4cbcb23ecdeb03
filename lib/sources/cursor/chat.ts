import { basename } from "node:path";
import {
  type Event,
  type EventMeta,
  type Interruption,
  type Message,
  type ToolCall,
  type ToolResult,
  UNRECORDED_MODEL,
} from "../../events/event.ts";
import { hashNumber } from "../../system/hash.ts";
import { splitTokens } from "../tokens.ts";

/** A chat as any of Cursor's three stores holds it. */
export interface Chat {
  steps: Step[];
  cwd?: string;
  /** A guess from the project folder's name, if the real folder cannot be determined. */
  guessedCwd?: string;
  title?: string;
  started: number;
  updated: number;
  /** The store has lost the chat's beginning, or holds none of its messages. */
  isPartial?: boolean;
  /** The store keeps every prompt as it was typed, so a prompt that replaces another shows a rewind. */
  showsRewinds?: boolean;
}

/** Either an event, with its result if it is a call, or a count of tokens. */
export interface Step {
  event?: Message | ToolCall | Interruption;
  result?: Pick<ToolResult, "outcome" | "text">;
  tokens?: { model: string; sent: number; output: number };
  /** Only where Cursor recorded one. */
  time?: number;
}

const REPLY_OPENING = 60;

/**
 * A chat may be read from one store and later from another, for example after the editor's copy is deleted. The stores
 * share no ids, so an event's id is made from its turn, its content, and how often that content has occurred before.
 */
export function toEvents(chat: Chat, session: string, subagent: boolean): Event[] {
  const times = fillInTimes(chat);
  const seen = new Map<string, number>();
  const identify = (scope: string, content: string): string => {
    const key = `${scope} ${hashNumber(content)}`;
    const count = seen.get(key) ?? 0;
    seen.set(key, count + 1);
    return `${key} ${count}`;
  };
  const scope = `cursor ${session} ${subagent}`;
  let turn = scope;
  const events = chat.steps.flatMap(({ event, result, tokens, time }, index): Event[] => {
    const eventMeta = { id: turn, time: times[index] ?? chat.started, cwd: chat.cwd ?? chat.guessedCwd, subagent };
    if (event?.kind === "prompt") {
      const point = turn;
      turn = identify(scope, describe(event));
      if (subagent) return [];
      const prompt = { ...eventMeta, ...event, id: turn };
      return chat.showsRewinds && time ? [{ kind: "turn", id: turn, point, time }, prompt] : [prompt];
    }
    if (!event) return tokens ? [toUsage({ ...eventMeta, id: identify(turn, "request") }, tokens)] : [];
    const id = identify(turn, describe(event));
    // Every turn took at least one request, so it gets a placeholder. Tokens that are recorded later have the same id,
    // and replace it.
    const unrecorded = { ...eventMeta, id: `${turn} ${hashNumber("request")} 0` };
    return [
      { ...eventMeta, ...event, id },
      ...(result ? [{ ...eventMeta, ...result, kind: "result", call: id } as const] : []),
      toUsage(unrecorded, { model: UNRECORDED_MODEL, sent: 0, output: 0 }),
    ];
  });
  if (!chat.cwd && events.length > 0) events.unshift({ kind: "unknown-folder" });
  const hasTitle = chat.title && !subagent && events.length > 0;
  return hasTitle ? [...events, { kind: "title", text: chat.title ?? "", byUser: false }] : events;
}

/** Fills in what a database lacks from the transcript file, and keeps the database's results with their calls. */
export function completeChat(chat: Chat, readFile: () => Chat): Chat {
  if (!chat.isPartial && chat.cwd) return chat;
  const whole = readFile();
  if (!chat.isPartial) return { ...chat, cwd: whole.cwd, guessedCwd: whole.guessedCwd };
  const unmatched = [...whole.steps];
  for (const { event, result } of [...chat.steps].reverse()) {
    if (!event || !result) continue;
    const index = unmatched.findLastIndex((step) => step.event && describe(step.event) === describe(event));
    const [match] = index === -1 ? [] : unmatched.splice(index);
    if (match) match.result = result;
  }
  return { ...whole, title: chat.title, cwd: chat.cwd ?? whole.cwd };
}

/**
 * A step without a time gets the last recorded one. If none was recorded, the chat's start and last change are used.
 */
function fillInTimes({ steps, started, updated }: Chat): number[] {
  const first = steps.find((step) => step.time)?.time;
  const prompts = steps.filter(({ event }) => event?.kind === "prompt");
  const lastPrompt = !first && prompts.length > 1 ? prompts.at(-1) : undefined;
  let time = Math.min(started, first ?? started);
  return steps.map((step) => {
    time = step.time ?? (step === lastPrompt ? Math.max(time, updated) : time);
    return time;
  });
}

/**
 * The content that is the same in every store. Tool names differ, and a transcript file may add thoughts to a reply.
 */
function describe(event: NonNullable<Step["event"]>): string {
  const text = event.text.replace(/\s+/g, "");
  if (event.kind === "tool") return `${event.action} ${event.path ? basename(event.path) : text}`;
  return `${event.kind} ${event.kind === "reply" ? text.slice(0, REPLY_OPENING) : text}`;
}

function toUsage(eventMeta: EventMeta, { model, sent, output }: NonNullable<Step["tokens"]>): Event {
  return { ...eventMeta, kind: "usage", model, ...splitTokens({ sent, output, cacheRead: 0 }) };
}
