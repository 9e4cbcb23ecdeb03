import type { Event, EventMeta } from "../../events/event.ts";
import { asFields, asText, asTime, type Fields } from "../../system/json.ts";
import type { Transcript } from "../source.ts";
import { isHousekeeping, isWarmup } from "./agent-file.ts";
import { readAssistant } from "./assistant.ts";
import { joinText } from "./content.ts";
import { readEventMeta, withMeta } from "./event-meta.ts";
import { readRoute } from "./provider.ts";
import { readTurnStart } from "./turn-start.ts";
import { readWebSearches } from "./usage.ts";
import { readUser, readUserText } from "./user.ts";

const RECAP_HINT = "(disable recaps in /config)";

/**
 * Early 2.0 versions put the "Warmup" prompt in the main file, where its answer can be recognised only by `parentUuid`.
 */
const warmups = new Set<unknown>();

/** Only these record types are read, because several others hold copies of prompts, or text that hooks injected. */
export function readRecord(record: Fields, transcript: Transcript): Event[] {
  switch (record.type) {
    case "ai-title":
      return readTitle(record.aiTitle, false);
    case "custom-title":
      return readTitle(record.customTitle, true);
    case "pr-link":
      return asText(record.prUrl)
        ? [{ kind: "pull-request", url: asText(record.prUrl), time: asTime(record.timestamp) }]
        : [];
    case "api-request-route":
      return readRoute(record);
    case "progress":
      return readProgress(record);
    default: {
      const events = readConversation(record, transcript);
      if (isErrand(record, transcript)) return events.filter(({ kind }) => kind === "usage");
      return isSentBySdk(record, events) ? [...events, { kind: "sdk" }] : events;
    }
  }
}

function readTitle(title: unknown, byUser: boolean): Event[] {
  const text = asText(title).trim();
  return text ? [{ kind: "title", text, byUser }] : [];
}

/** From 2.1.14 to 2.1.81 a subagent's responses are wrapped in progress records, which may be their only copy. */
function readProgress(record: Fields): Event[] {
  const data = asFields(record.data);
  const inner = asFields(data.message);
  if (data.type !== "agent_progress" || inner.type !== "assistant" || !asFields(inner.message).usage) return [];
  const { cwd, gitBranch, entrypoint } = record;
  const { message, uuid, isApiErrorMessage, timestamp = record.timestamp } = inner;
  const response = { message, uuid, isApiErrorMessage, timestamp, cwd, gitBranch, entrypoint, isSidechain: true };
  const eventMeta = readEventMeta(response);
  return eventMeta ? readAssistant(response, eventMeta) : [];
}

function readConversation(record: Fields, transcript: Transcript): Event[] {
  const eventMeta = readEventMeta(record);
  if (!eventMeta) return [];
  switch (record.type) {
    case "user":
      return [...readUser(record, eventMeta, transcript), ...readSearchRequest(record, eventMeta)];
    case "assistant":
      return readAssistant(record, eventMeta);
    case "attachment": {
      const { type, prompt, commandMode = "prompt", origin, isMeta } = asFields(record.attachment);
      if (type !== "queued_command" || (commandMode !== "prompt" && commandMode !== "task-notification")) return [];
      const queued = { isMeta, origin: commandMode === "prompt" ? origin : { kind: commandMode } };
      return readUserText(joinText(prompt), queued, eventMeta, transcript);
    }
    case "system":
      return readSystem(record, eventMeta, transcript);
    default:
      return [];
  }
}

/** A search request is marked as a subagent's, so that it does not change the session's model and context size. */
function readSearchRequest(record: Fields, eventMeta: EventMeta): Event[] {
  const usage = readWebSearches(asFields(record.toolUseResult));
  return usage ? [withMeta(usage, { ...eventMeta, subagent: true }, `${eventMeta.id}:searches`)] : [];
}

function readSystem(record: Fields, eventMeta: EventMeta, transcript: Transcript): Event[] {
  const text = asText(record.content).replace(RECAP_HINT, "").trim();
  if (record.subtype === "away_summary" && text) return [withMeta({ kind: "reply", text }, eventMeta)];
  const isCommand = record.subtype === "local_command" && text.startsWith("<command-");
  if (!isCommand) return [];
  const events = readUserText(text, record, eventMeta, transcript);
  return [...events, ...readTurnStart(record, events, eventMeta, transcript)];
}

function isSentBySdk({ entrypoint }: Fields, events: Event[]): boolean {
  return asText(entrypoint).startsWith("sdk-") && events.some(({ kind }) => kind === "prompt" || kind === "reply");
}

function isErrand(record: Fields, transcript: Transcript): boolean {
  if (record.isSidechain !== true) return false;
  if (isHousekeeping(transcript)) return true;
  const isWarmingUp = isWarmup(record) || warmups.has(record.parentUuid);
  if (isWarmingUp && asText(record.uuid)) warmups.add(record.uuid);
  return isWarmingUp;
}
