import type { StoredEvent } from "../../archive/events.ts";
import { positionOfRow } from "../../archive/ids.ts";
import { best, unique } from "../../system/collections.ts";
import { cutText, describeMessage, fitMessages, type Message } from "./message.ts";

/** How many characters are shown of a message, and of a call and its output, other than the one asked for. */
const LENGTHS = { message: 2500, call: 300, output: 500 };
/** A call this near the message is shown whatever it did. */
const NEAR = 2;
/** Of a long turn, only so many of the nearest messages are shown besides its prompt and its conclusion. */
const MAX_OTHERS = 12;

/**
 * The turn that holds the message with this number, or the nearest number: the message whole, the prompt and the
 * conclusion, then from the nearest outwards the other replies, commits and failures.
 */
export function listTurn(events: StoredEvent[], number: number): Message[] {
  const target = best(events, ({ id }) => -Math.abs(positionOfRow(id) - number));
  if (!target) return [];
  const own = events.filter(({ subagent }) => !subagent || target.subagent);
  const middle = own.indexOf(target);
  const start = own.findLastIndex(({ kind }, index) => kind === "prompt" && index <= middle);
  const end = own.findIndex(({ kind }, index) => kind === "prompt" && index > middle);
  const turn = own.slice(Math.max(0, start), end < 0 ? undefined : end);
  const conclusion = turn.findLast(({ kind, subagent }) => kind === "reply" && !subagent);
  const essential = unique([target, own[start] ?? target, conclusion ?? target]);
  const others = turn
    .map((event, index) => ({ event, distance: Math.abs(Math.max(0, start) + index - middle) }))
    .filter(({ event, distance }) => event.kind !== "tool" || event.outcome === "failed" || distance <= NEAR)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_OTHERS)
    .map(({ event }) => event);
  const messages = unique([...essential, ...others]).map((event) =>
    event === target ? describeMessage(event) : describeBriefly(event),
  );
  return fitMessages(messages, essential.length);
}

function describeBriefly(event: StoredEvent): Message {
  const message = describeMessage(event);
  const text = cutText(message.text, LENGTHS[event.kind === "tool" ? "call" : "message"]);
  return { ...message, text, output: message.output && cutText(message.output, LENGTHS.output) };
}
