import { type StoredEvent, speakerOf, textOf } from "../../archive/events.ts";
import { positionOfRow } from "../../archive/ids.ts";
import { toIso } from "../../system/time.ts";

/** The characters that a part of a session may take, so that it fits on one page of an MCP answer. */
const ROOM = 8000;
/** What a message's heading and margins add to its text. */
const OVERHEAD = 40;

/** An event as `show` prints it. */
export interface Message {
  message: number;
  time: string;
  from: string;
  text: string;
  outcome: string | null;
  output: string | null;
}

export function describeMessage(event: StoredEvent): Message {
  const { id, time, outcome, output } = event;
  return {
    message: positionOfRow(id),
    time: toIso(time),
    from: speakerOf(event),
    text: textOf(event),
    outcome,
    output,
  };
}

/** As many of the messages as fit, taken in the order given and returned in the session's. The first `kept` always fit. */
export function fitMessages(messages: Message[], kept: number): Message[] {
  let left = ROOM;
  return messages
    .filter(({ text, output }, index) => {
      const size = text.length + (output?.length ?? 0) + OVERHEAD;
      if (index >= kept && size > left) return false;
      left -= size;
      return true;
    })
    .sort((a, b) => a.time.localeCompare(b.time) || a.message - b.message);
}

/** The start of a text, with its line breaks. */
export function cutText(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}
