import { floodingClaude, hangingClaude, killedCaller, recursingClaude } from "./claude.ts";
import { crowd } from "./crowd.ts";
import { deletedTranscripts, fullDisk, linkedDay, newerArchive, readOnlyFolder } from "./files.ts";
import { brokenState, oddInput } from "./hooks.ts";
import { kills } from "./kills.ts";
import { sequences } from "./sequences/sequences.ts";
import type { Scenario } from "./subject.ts";
import { clockPutBack, removedNode, stoppedWorker, stoppedWriter, update } from "./worker.ts";

export const SCENARIOS: Record<string, Scenario> = {
  kills,
  sequences,
  crowd,
  "stopped-worker": stoppedWorker,
  "stopped-writer": stoppedWriter,
  clock: clockPutBack,
  update,
  "removed-node": removedNode,
  "full-disk": fullDisk,
  "read-only": readOnlyFolder,
  "linked-day": linkedDay,
  "newer-archive": newerArchive,
  "deleted-transcripts": deletedTranscripts,
  "killed-caller": killedCaller,
  "hanging-claude": hangingClaude,
  "flooding-claude": floodingClaude,
  "recursing-claude": recursingClaude,
  "odd-input": oddInput,
  "broken-state": brokenState,
};
