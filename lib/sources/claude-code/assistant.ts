import type { Event, EventMeta } from "../../events/event.ts";
import { asFields, asText, type Fields, isFields } from "../../system/json.ts";
import { joinText, listBlocks } from "./content.ts";
import { withMeta } from "./event-meta.ts";
import { guessProvider } from "./provider.ts";
import { describeCall } from "./tool-call.ts";
import { readUsage } from "./usage.ts";

/** The model name on a message that Claude Code wrote itself, without a request. */
const SYNTHETIC_MODEL = "<synthetic>";
const EMPTY_REPLY = "(no content)";

export function readAssistant(record: Fields, eventMeta: EventMeta): Event[] {
  const message = asFields(record.message);
  if (record.isApiErrorMessage === true)
    return [withMeta({ kind: "outage", text: joinText(message.content) }, eventMeta)];
  if (message.model === SYNTHETIC_MODEL) return [];

  const events: Event[] = [];
  for (const [index, block] of listBlocks(message.content).entries()) {
    const text = block.type === "text" ? asText(block.text).trim() : "";
    if (text && text !== EMPTY_REPLY)
      events.push(withMeta({ kind: "reply", text }, eventMeta, `${eventMeta.id}:${index}`));
    if (block.type === "tool_use") {
      const call = describeCall(asText(block.name) || "unknown", asFields(block.input));
      events.push(withMeta(call, eventMeta, asText(block.id) || `${eventMeta.id}:${index}`));
    }
  }
  if (isFields(message.usage)) {
    const id = asText(message.id) || asText(record.requestId) || `${eventMeta.id}:usage`;
    events.push(withMeta(readUsage(message, asText(record.requestedModel)), eventMeta, id));
  }
  const provider = guessProvider(asText(message.id));
  if (provider) events.push(provider);
  return events;
}
