import { homedir } from "node:os";
import { basename, join } from "node:path";
import { asTime } from "../../system/json.ts";
import { listAtDepth, parseRecord } from "../files.ts";
import { readLines } from "../lines.ts";
import type { Source, Transcript } from "../source.ts";
import { parseLine } from "./records.ts";

export const copilot: Source = {
  agent: "copilot",
  folders: () => [join(process.env.COPILOT_HOME || join(homedir(), ".copilot"), "session-state")],
  findAll: () => copilot.folders().flatMap((folder) => listAtDepth(folder, 0).flatMap(toTranscript)),
  // Older versions count tokens only when they exit.
  explainsGap: (gap, text) => gap === "usage" && !text.includes('"session.shutdown"'),
  isFork,
  parseLine,
};

/**
 * A fork's first record has the time of the fork. The copied records that follow keep their ids and their earlier
 * times.
 */
function isFork(path: string): boolean {
  let opened: number | undefined;
  for (const { line } of readLines(path, 0)) {
    const time = asTime(parseRecord(line).timestamp) ?? 0;
    if (opened !== undefined) return time < opened;
    opened = time;
  }
  return false;
}

/** A session is a folder. In early versions it was a single file. */
function toTranscript(path: string): Transcript[] {
  if (path.endsWith(".jsonl")) return [{ path, session: basename(path, ".jsonl") }];
  return basename(path).includes(".") ? [] : [{ path: join(path, "events.jsonl"), session: basename(path) }];
}
