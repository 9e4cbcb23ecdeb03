import type { Event } from "../../events/event.ts";
import { paths } from "../../system/paths.ts";
import type { Source, Transcript } from "../source.ts";
import { decodeRecords } from "./decode.ts";
import { findAll } from "./find.ts";
import { readRecord } from "./record.ts";

export const claudeCode: Source = {
  agent: "claude-code",
  folders: () => [paths.transcripts],
  findAll,
  parseLine,
};

function parseLine(line: Buffer, transcript: Transcript): Event[] {
  const events: Event[] = [];
  for (const record of decodeRecords(line)) for (const event of readRecord(record, transcript)) events.push(event);
  return events;
}
