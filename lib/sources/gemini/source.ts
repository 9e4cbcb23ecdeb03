import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Event, EventMeta, TurnStart } from "../../events/event.ts";
import { readText } from "../../system/files.ts";
import { asCount, asFields, asList, asText, asTime, type Fields, parseJson } from "../../system/json.ts";
import { listAtDepth, namedWithin, parseRecord } from "../files.ts";
import type { Memory, Source, Transcript } from "../source.ts";
import { splitTokens } from "../tokens.ts";
import { readWholeFile } from "../whole-file.ts";
import { joinParts, readCall, readResponse } from "./parts.ts";

const NOT_A_PROMPT = /^(?:<session_context>|<hook_context>|[/?])/;

export const gemini: Source = {
  agent: "gemini",
  // The second is where the macOS sandbox keeps them.
  folders: () =>
    [process.env.GEMINI_CLI_HOME || homedir(), join(homedir(), ".cache")].map((home) => join(home, ".gemini/tmp")),
  findAll: () =>
    gemini
      .folders()
      .flatMap((folder) => listAtDepth(folder, 0).flatMap((project) => findChats(join(project, "chats")))),
  // A slash command does not count as a prompt, but the model may answer it.
  explainsGap: (gap, text) => gap === "prompts" && /"(?:text|content|displayContent)":\s*"\/\w/.test(text),
  // Before 0.39 a session was one JSON object, which was rewritten on every change.
  readWhole: (path) => (path.endsWith(".json") ? readWholeFile(path) : undefined),
  parseLine,
};

function findChats(chats: string): Transcript[] {
  return listAtDepth(chats, 0).flatMap((path) => {
    if (/\.jsonl?$/.test(path)) return [namedWithin(path, /"sessionId"\s*:\s*"([^"]+)"/)];
    return listAtDepth(path, 0)
      .filter((file) => file.endsWith(".jsonl"))
      .map((file) => ({ path: file, session: basename(path) }));
  });
}

/** The file is a log of changes in which a message recurs as it grows. */
function parseLine(line: Buffer, { path, session }: Transcript, memory: Memory): Event[] {
  const record = parseRecord(line);
  const changes = asFields(record.$set);
  const subagent = basename(dirname(path)) !== "chats";
  memory.cwd ??= findProjectRoot(dirname(dirname(subagent ? dirname(path) : path)));
  const messages = [record, ...asList(record.messages), ...asList(changes.messages)];
  const title = asText(changes.summary ?? record.summary);
  const cwd = asText(memory.cwd);
  const events = messages.flatMap((message) => {
    const [id, time] = [asText(message.id), asTime(message.timestamp)];
    return id && time ? readMessage(message, { id: `${session} ${id}`, time, cwd, subagent }) : [];
  });
  if (!subagent) events.push(...readTurnStarts(record, events, session, memory));
  return title && !subagent ? [...events, { kind: "title", text: title, byUser: false }] : events;
}

/** A rewind names the first message that it drops, and has no time of its own. */
function readTurnStarts({ $rewindTo }: Fields, events: Event[], session: string, memory: Memory): TurnStart[] {
  const times = events.flatMap((event) => ("time" in event ? (event.time ?? []) : []));
  const latest = Math.max(asCount(memory.latest), ...times);
  memory.latest = latest;
  if (asText($rewindTo) && latest > 0)
    return [{ kind: "turn", id: `rewind ${latest}`, point: `${session} ${$rewindTo}`, time: latest + 1 }];
  return events.flatMap((event) =>
    event.kind === "prompt" ? [{ kind: "turn", id: event.id, point: event.id, time: event.time }] : [],
  );
}

function readMessage(message: Fields, eventMeta: EventMeta): Event[] {
  if (message.type === "user") {
    const text = joinParts(message.displayContent ?? message.content)
      .split("--- Content from referenced files ---")[0]
      ?.trim();
    return text && !eventMeta.subagent && !NOT_A_PROMPT.test(text) ? [{ ...eventMeta, kind: "prompt", text }] : [];
  }
  if (message.type !== "gemini") return [];
  const text = joinParts(message.content);
  const calls = asList(message.toolCalls).flatMap((call): Event[] => {
    const id = `${eventMeta.id} ${asText(call.id)}`;
    const [part] = asList(call.result);
    return [
      { ...eventMeta, id, ...readCall(call) },
      ...(part ? [{ ...eventMeta, ...readResponse(id, call.status, part) }] : []),
    ];
  });
  return [
    ...(text ? [{ ...eventMeta, kind: "reply", text } as const] : []),
    ...calls,
    ...readUsage(message, eventMeta),
  ];
}

function readUsage({ tokens, model }: Fields, eventMeta: EventMeta): Event[] {
  if (!tokens) return [];
  const counts = asFields(tokens);
  const split = splitTokens({
    sent: asCount(counts.input) + asCount(counts.tool),
    output: asCount(counts.output) + asCount(counts.thoughts),
    cacheRead: asCount(counts.cached),
  });
  return [{ ...eventMeta, kind: "usage", model: asText(model) || "gemini", ...split }];
}

/** A session does not say where it ran. Its folder is named by a slug, or in older versions by a hash of the path. */
function findProjectRoot(folder: string): string {
  const noted = readText(join(folder, ".project_root"))?.trim();
  if (noted) return noted;
  const { projects } = asFields(parseJson(readText(join(folder, "../../projects.json"))?.trim() ?? ""));
  // node:crypto is loaded only here, because a static import would slow down every sync.
  const { createHash } = process.getBuiltinModule("node:crypto");
  const namesFolder = ([path, slug]: [string, unknown]): boolean =>
    [slug, createHash("sha256").update(path).digest("hex")].includes(basename(folder));
  return Object.entries(asFields(projects)).find(namesFolder)?.[0] ?? folder;
}
