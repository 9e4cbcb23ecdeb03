import type { Event, EventMeta } from "../../events/event.ts";
import { withMeta } from "./event-meta.ts";

const MESSAGE = /<channel(\s+(?:[\w:-]+="[^"]*"\s*)*)>([\s\S]*?)<\/channel>/g;
const SENDER = /\s(?:user|sender|from|author|chat)\w*="/;

/**
 * Reads the messages that arrived through a channel such as Telegram. One record can hold several. A message that names
 * neither a sender nor a chat comes from a webhook, and so counts as headless.
 */
export function readChannel(wrapped: string, eventMeta: EventMeta): Event[] {
  const messages = [...wrapped.matchAll(MESSAGE)];
  const bodies = messages.length > 0 ? messages.map(([, , body = ""]) => body.trim()) : [wrapped];
  const text = bodies.filter(Boolean).join("\n\n");
  const isWebhook = messages.length > 0 && !messages.some(([, attributes = ""]) => SENDER.test(attributes));
  return text ? [withMeta({ kind: "prompt", text }, { ...eventMeta, headless: eventMeta.headless || isWebhook })] : [];
}
