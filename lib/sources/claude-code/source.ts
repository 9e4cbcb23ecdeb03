import type { Source } from "../source.ts";
import { decodeRecords } from "./decode.ts";
import { findAll, findSession } from "./find.ts";
import { readRecord } from "./record.ts";

export const claudeCode: Source = {
  agent: "claude-code",
  findAll,
  findSession,
  parseLine: (line, transcript) => decodeRecords(line).flatMap((record) => readRecord(record, transcript)),
  resumeCommand: (session) => `claude --resume ${/^\w[\w-]*$/.test(session) ? session : quoteForShell(session)}`,
};

function quoteForShell(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
