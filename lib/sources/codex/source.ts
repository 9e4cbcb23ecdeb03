import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { listAtDepth, namedWithin, readOpening } from "../files.ts";
import type { Source, Transcript } from "../source.ts";
import { readPackedFile } from "../whole-file.ts";
import { IMPORTED_TURN } from "./copies.ts";
import { parseRolloutName, readThreadNames } from "./names.ts";
import { parseLine } from "./records.ts";

/** Matches an import, a fork or a subagent, which may hold only copies or only a subagent's work. */
const NOT_ITS_OWN = /"external-import-turn-|"forked_from_id":\s*"|"subagent":/;
/** The first record may hold all of the instructions to the model. */
const HEADER_BYTES = 2 ** 16;

export const codex: Source = {
  agent: "codex",
  folders: () => ["sessions", "archived_sessions"].map(inCodexHome),
  listNames: () => readThreadNames(inCodexHome("session_index.jsonl")),
  findAll() {
    const [live = "", archived = ""] = codex.folders();
    const paths = [...listAtDepth(live, 3), ...listAtDepth(archived, 0)];
    const inConflict = new Set(
      paths.map(parseRolloutName).flatMap((name) => (name?.isConflictCopy ? name.rollout : [])),
    );
    return paths.flatMap((path) => toTranscript(path, inConflict));
  },
  isFork: (path) => readOpening(path, HEADER_BYTES).includes(`"${IMPORTED_TURN}`),
  explainsGap: (_, text) => NOT_ITS_OWN.test(text),
  readWhole: (path) => (path.endsWith(".zst") ? readPackedFile(path) : undefined),
  parseLine,
};

function inCodexHome(name: string): string {
  return join(process.env.CODEX_HOME || join(homedir(), ".codex"), name);
}

/**
 * A subagent's file is attached to the parent that it names. A compressed file is skipped if it also exists
 * uncompressed.
 */
function toTranscript(path: string, inConflict: Set<string>): Transcript[] {
  const name = parseRolloutName(path);
  if (!name || (path.endsWith(".zst") && existsSync(path.slice(0, -".zst".length)))) return [];
  const transcript = namedWithin(path, /"parent_thread_id"\s*:\s*"([^"]+)"/, name.thread);
  return [Object.assign(transcript, { isInConflict: inConflict.has(name.rollout) })];
}
