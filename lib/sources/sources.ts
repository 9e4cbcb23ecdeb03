import { claudeCode } from "./claude-code/source.ts";
import type { Source, Transcript } from "./source.ts";

export const SOURCES: Source[] = [claudeCode];

export interface SourcedTranscript extends Transcript {
  source: Source;
}

export function findAllTranscripts(): SourcedTranscript[] {
  return SOURCES.flatMap((source) => source.findAll().map((transcript) => ({ ...transcript, source })));
}

/** The files of the session whose transcript a hook named. */
export function findNoticedTranscripts(path: string): SourcedTranscript[] {
  return claudeCode.findSession(path).map((transcript) => ({ ...transcript, source: claudeCode }));
}
