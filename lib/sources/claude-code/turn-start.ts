import { basename } from "node:path";
import type { Event, EventMeta, TurnStart } from "../../events/event.ts";
import { asFields, asText, type Fields } from "../../system/json.ts";
import type { Transcript } from "../source.ts";
import { joinText } from "./content.ts";

/** Matches the first record of a slash command or a `!` command, which the user sends without a prompt. */
const COMMAND = /^(?:<(?:local-command-caveat|command-name|command-message|bash-input)>|Caveat: The messages below)/;

/**
 * Claude Code records nothing for a rewind. The only sign is that the user's next message has the same parent as the
 * one that was taken back. Parallel calls, retried replies and subagents also share parents, so only what the user
 * sends starts a turn.
 */
export function readTurnStart(
  record: Fields,
  events: Event[],
  { id, time, subagent }: EventMeta,
  { path }: Transcript,
): TurnStart[] {
  const isSent =
    events.some(({ kind }) => kind === "prompt") ||
    COMMAND.test(joinText(asFields(record.message).content ?? record.content));
  if (subagent || !isSent || events.some(({ kind }) => kind === "result")) return [];
  // Early versions, and tools that convert other agents' sessions, also leave later prompts without a parent.
  // Neither writes a `promptId`.
  const parent = record.parentUuid === null && record.promptId ? "root" : asText(record.parentUuid);
  // The file's name is part of the point, so that two copies that diverged on two machines do not look like a rewind.
  return parent ? [{ kind: "turn", id, time, point: `${basename(path)} ${parent}` }] : [];
}
