import type { Event } from "../../events/event.ts";
import { paths } from "../../system/paths.ts";
import type { Source, Transcript } from "../source.ts";
import { decodeRecords } from "./decode.ts";
import { findAll } from "./find.ts";
import { readRecord } from "./record.ts";

/** Claude Code wrote the reply itself. */
const NO_REQUEST = /"model":\s*"<synthetic>"/;
/** The turn was begun by a program, a built-in command or a summary, or by an attachment with no words. */
const NO_PROMPT =
  /<(?:(?:teammate|agent|cross-session)-message|command-name|task-notification|tick|channel)[ >]|<\/system_instruction>(?:\\n)*"|"isCompactSummary":\s*true/;

export const claudeCode: Source = {
  agent: "claude-code",
  folders: () => [paths.transcripts],
  findAll,
  explainsGap: (gap, text) => (gap === "prompts" ? NO_PROMPT : NO_REQUEST).test(text),
  parseLine,
};

function parseLine(line: Buffer, transcript: Transcript): Event[] {
  const events: Event[] = [];
  for (const record of decodeRecords(line)) for (const event of readRecord(record, transcript)) events.push(event);
  // In a file with a conflict copy, two turns can start from the same point without any rewind.
  return transcript.isInConflict ? events.filter(({ kind }) => kind !== "turn") : events;
}
