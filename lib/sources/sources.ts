import { claudeCode } from "./claude-code/source.ts";
import type { Source, Transcript } from "./source.ts";

const SOURCES: Source[] = [claudeCode];

export interface SourcedTranscript extends Transcript {
  agent: string;
}

export function findAllTranscripts(): SourcedTranscript[] {
  return SOURCES.flatMap((source) => source.findAll().map((transcript) => ({ ...transcript, agent: source.agent })));
}

/** The files of the session whose transcript a hook named. */
export function findNoticedTranscripts(path: string): SourcedTranscript[] {
  return claudeCode.findSession(path).map((transcript) => ({ ...transcript, agent: claudeCode.agent }));
}

export function sourceOf({ agent }: SourcedTranscript): Source {
  return SOURCES.find((source) => source.agent === agent) as Source;
}
