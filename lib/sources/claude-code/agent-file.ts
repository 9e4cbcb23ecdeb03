import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { unlessMissing } from "../../system/files.ts";
import { asFields, asText, type Fields } from "../../system/json.ts";
import { readLines } from "../lines.ts";
import type { Transcript } from "../source.ts";
import { joinText } from "./content.ts";
import { decodeRecords } from "./decode.ts";

const HOUSEKEEPING_AGENT = /^agent-a(?:compact|prompt_suggestion)-/;
const housekeeping = new WeakMap<Transcript, boolean>();

/**
 * Whether the file is Claude Code's own housekeeping (warm-up, compaction, suggestions), which has a cost but is not
 * work.
 */
export function isHousekeeping(transcript: Transcript): boolean {
  let known = housekeeping.get(transcript);
  if (known === undefined) {
    const name = basename(transcript.path);
    known = HOUSEKEEPING_AGENT.test(name) || (isAgentFile(name) && isWarmup(readOpening(transcript.path)));
    housekeeping.set(transcript, known);
  }
  return known;
}

export function isAgentFile(name: string): boolean {
  return name.startsWith("agent-");
}

export function hasAgentFile({ path, session }: Transcript, agent: string): boolean {
  return existsSync(`${dirname(path)}/${session}/subagents/agent-${agent}.jsonl`);
}

export function readParentSession(path: string): string {
  return asText(readOpening(path).sessionId);
}

export function isWarmup(record: Fields): boolean {
  return record.type === "user" && joinText(asFields(record.message).content) === "Warmup";
}

function readOpening(path: string): Fields {
  const opening = unlessMissing(() => {
    for (const { line } of readLines(path, 0)) {
      const record = decodeRecords(line).find(({ message }) => message !== undefined);
      if (record) return record;
    }
  });
  return opening ?? {};
}
