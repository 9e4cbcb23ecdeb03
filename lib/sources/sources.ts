import type { Event } from "../events/event.ts";
import { findSession } from "./claude-code/find.ts";
import { claudeCode } from "./claude-code/source.ts";
import { codex } from "./codex/source.ts";
import { copilot } from "./copilot/source.ts";
import { cursor } from "./cursor/source.ts";
import { readDatabase } from "./database.ts";
import { gemini } from "./gemini/source.ts";
import { opencode } from "./opencode/source.ts";
import { qwen } from "./qwen/source.ts";
import type { Memory, Rows, Source, Transcript } from "./source.ts";

export const SOURCES: Source[] = [claudeCode, codex, gemini, qwen, opencode, copilot, cursor];

export interface SourcedTranscript extends Transcript {
  agent: string;
}

export function findAllTranscripts(): SourcedTranscript[] {
  return SOURCES.flatMap((source) => label(source.findAll(), source));
}

/** The files of the session whose transcript a hook named, the main one first. They need not exist yet. */
export function findNoticedTranscripts(path: string): SourcedTranscript[] {
  return label(findSession(path), claudeCode);
}

export function sourceOf({ agent }: SourcedTranscript): Source {
  return SOURCES.find((source) => source.agent === agent) as Source;
}

/** The events of a transcript in a database since the adapter's stored memory, and its memory after them. */
export function readRows(
  transcript: SourcedTranscript,
  rows: Rows,
  state: string | null,
): { events: Event[]; memory: Memory } {
  return readDatabase(rows.database, (query) => {
    const memory: Memory = JSON.parse(state ?? "{}");
    return { events: sourceOf(transcript).readRows?.(query, { ...transcript, rows }, memory) ?? [], memory };
  });
}

// The transcripts are changed in place, because a copy would call their `session` getter, which may read the file.
function label(transcripts: Transcript[], { agent }: Source): SourcedTranscript[] {
  return transcripts.map((transcript) => Object.assign(transcript, { agent }));
}
