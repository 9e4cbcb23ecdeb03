import type { Archive } from "../../archive/archive.ts";
import type { StoredEvent } from "../../archive/events.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import { listTurnEvents } from "../../archive/look-ups.ts";
import { findStillFailing } from "../../open-work/loose-ends.ts";
import { toIso } from "../../system/time.ts";
import { shorten } from "../../text/shorten.ts";
import { coreOfCommand } from "../../turns/commands.ts";
import { gistOf } from "../../turns/gist.ts";
import { findOpenFailure } from "../../turns/open-failure.ts";
import { listEditedFiles, listMadeCommits, type MadeCommit } from "../../turns/turns.ts";

const GIST_LENGTH = 240;
const FOLLOW_UP_LENGTH = 120;

/** How the turn that a prompt began came out. */
export interface Ending {
  outcome: "committed" | "changed files" | "answered" | "failing" | "interrupted" | "unfinished";
  conclusion: string | null;
  files: string[];
  commits: MadeCommit[];
  /** The check that was left failing, unless the work has passed or landed since. */
  failing: string | null;
  /** What the user said next, which often tells whether it worked. */
  followUp: string | null;
}

export function describeEnding(archive: Archive, prompt: StoredEvent): Ending {
  const events = listTurnEvents(archive, sessionOfRow(prompt.id), prompt);
  const next = events.at(-1)?.kind === "prompt" ? events.pop() : undefined;
  const last = events.findLast(({ subagent, kind }) => !subagent && ["reply", "tool", "interrupt"].includes(kind));
  const failure = findFailureLeft(archive, prompt, events);
  const facts = {
    conclusion: last?.kind === "reply" ? gistOf(last.text, GIST_LENGTH) : null,
    files: listEditedFiles(events),
    commits: listMadeCommits(events),
    failing: failure ? coreOfCommand(failure.text) : null,
    followUp: next ? shorten(next.text, FOLLOW_UP_LENGTH) : null,
  };
  return { outcome: judgeOutcome(facts, last), ...facts };
}

function findFailureLeft(archive: Archive, prompt: StoredEvent, events: StoredEvent[]): StoredEvent | undefined {
  const failure = findOpenFailure(events);
  if (!failure) return undefined;
  const { id, time, place, headless } = failure;
  const turn = { session: sessionOfRow(id), from: prompt.time, to: time + 1, lastEvent: id, place, headless };
  return findStillFailing(archive, turn)?.time === toIso(time) ? failure : undefined;
}

function judgeOutcome({ failing, commits, files }: Omit<Ending, "outcome">, last?: StoredEvent): Ending["outcome"] {
  if (last?.kind === "interrupt" || last?.outcome === "declined") return "interrupted";
  if (failing) return "failing";
  if (commits.length > 0) return "committed";
  if (last?.kind !== "reply") return "unfinished";
  return files.length > 0 ? "changed files" : "answered";
}
