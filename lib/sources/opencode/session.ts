import type { Event, EventMeta } from "../../events/event.ts";
import { asCount, asFields, asList, asMilliseconds, asText, type Fields } from "../../system/json.ts";
import type { StoredMessage, StoredSession } from "./stored.ts";
import { readTool } from "./tools.ts";
import { readStandingUndo } from "./undo.ts";

const PLACEHOLDER_TITLE = /^New session - \d{4}-/;

export function readSession(stored: StoredSession): Event[] {
  const { info: session, messages, subagent } = stored;
  // A session of `opencode run` is recognised by its permissions, which deny asking the user questions.
  const headless =
    !subagent &&
    asList(session.permission).some(({ permission, action }) => permission === "question" && action === "deny");
  const events = messages.flatMap((message) => {
    const time = asMilliseconds(asFields(message.info.time).created);
    if (!time) return [];
    // A fork gives its copies new ids and keeps their times. Subagents are not copied, and may start at the same moment.
    const id = `opencode ${subagent ? asText(session.id) : ""} ${asText(message.info.role)} ${time}`;
    const cwd = asText(asFields(message.info.path).cwd) || asText(session.directory) || undefined;
    const eventMeta = { id, time, cwd, subagent, headless };
    return message.info.role === "user" ? readPrompt(message, eventMeta) : readReply(message, eventMeta);
  });
  return subagent ? events : [...events, ...readStandingUndo(stored), ...readTitle(session)];
}

function readTitle({ title }: Fields): Event[] {
  const text = asText(title);
  return text && !PLACEHOLDER_TITLE.test(text) ? [{ kind: "title", text, byUser: false }] : [];
}

/** Synthetic text is written by OpenCode itself, such as an attached file's content or a request to continue. */
function readPrompt({ parts }: StoredMessage, eventMeta: EventMeta): Event[] {
  if (parts.some(({ type }) => type === "compaction")) return [{ ...eventMeta, kind: "compaction", text: "" }];
  const typed = parts
    .filter(({ type, synthetic, ignored }) => type === "text" && !synthetic && !ignored)
    .map(({ text }) => asText(text))
    .join("\n")
    .trim();
  // `opencode run` puts quotes around an argument with spaces in it.
  const text =
    eventMeta.headless && /^"(?:[^"]|\\")*"$/.test(typed) ? typed.slice(1, -1).replaceAll('\\"', '"') : typed;
  return text && !eventMeta.subagent ? [{ ...eventMeta, kind: "prompt", text }] : [];
}

function readReply({ info, parts }: StoredMessage, messageMeta: EventMeta): Event[] {
  const completed = asMilliseconds(asFields(info.time).completed);
  const events = parts.flatMap((part, index): Event[] => {
    const eventMeta = { ...messageMeta, id: `${messageMeta.id} ${index}` };
    if (part.type === "tool") return readTool(part, eventMeta);
    if (part.type === "step-finish") return [readUsage(part, info, eventMeta)];
    // A compaction's summary is skipped because it repeats the session. Text without an end time is still being
    // written.
    const time = asMilliseconds(asFields(part.time).end) ?? completed;
    const text = part.type === "text" && !part.synthetic && !info.summary ? asText(part.text).trim() : "";
    return text && time ? [{ ...eventMeta, time, kind: "reply", text }] : [];
  });
  if (!info.error) return events;
  const { name, data } = asFields(info.error);
  const ending = { ...messageMeta, time: completed ?? messageMeta.time };
  return name === "MessageAbortedError"
    ? [...events, { ...ending, kind: "interrupt", text: "" }]
    : [...events, { ...ending, kind: "outage", text: asText(asFields(data).message) || asText(name) }];
}

/** Each step is one request. Its message holds the tokens of the last step only. */
function readUsage({ tokens, cost }: Fields, { providerID, modelID }: Fields, eventMeta: EventMeta): Event {
  const counts = asFields(tokens);
  const [input, written, reasoning] = [asCount(counts.input), asCount(counts.output), asCount(counts.reasoning)];
  const [cacheRead, cacheWrite5m] = [asCount(asFields(counts.cache).read), asCount(asFields(counts.cache).write)];
  // Older versions count reasoning within the output too, except with Google. The total shows which, where there is one.
  const total = asCount(counts.total);
  const isReasoningApart = total
    ? total > input + written + cacheRead + cacheWrite5m
    : reasoning > written || asText(providerID).startsWith("google");
  const output = isReasoningApart ? written + reasoning : written;
  const model = `${asText(providerID)}/${asText(modelID)}`;
  const usd = typeof cost === "number" && cost > 0 ? cost : undefined;
  return { ...eventMeta, kind: "usage", model, usd, input, output, cacheRead, cacheWrite5m, cacheWrite1h: 0 };
}
