import type { StoredEvent } from "../archive/events.ts";
import { coreOfCommand } from "../insight/commands.ts";
import { findCorrections } from "../insight/corrections.ts";
import { findOpenFailure, isCheck, listEditedFiles } from "../insight/turns.ts";
import { tally, unique } from "../system/collections.ts";
import { listSome, oneLine, shorten } from "../text/shorten.ts";
import { frame, ownCommand, type Piece } from "./frame.ts";

const MAX_CORRECTIONS = 8;
const CORRECTIONS_ROOM = 800;
const MAX_COMMANDS = 5;
const COMMANDS_ROOM = 300;
const MAX_FILES = 10;
const LOOKS_ONLY =
  /^(?:ls|cat|grep|rg|find|which|head|tail|git|echo|sed|rm|mkdir|wc|sleep|pwd|cd|chmod|cp|mv|touch|kill|pkill)\b/;

/** What a compaction's summary tends to lose. Undefined if the session holds none of it. */
export function describeLostDetail(all: StoredEvent[]): string | undefined {
  const events = all.filter(({ aside }) => !aside);
  const pieces = [
    describeCorrections(events),
    describeFailure(events),
    describeCommands(events),
    describeFiles(events),
    describeLastPrompt(events),
  ];
  if (pieces.every((piece) => piece.length === 0)) return undefined;
  const command = ownCommand();
  const closing = `All of it is kept: ${command} search WORDS --session current, or: show current --recent 10`;
  return frame("From this session before it was compacted, kept by ccrecall.", pieces, closing).text;
}

/** Standing instructions are kept before one-off corrections, and later ones before earlier. */
function describeCorrections(events: StoredEvent[]): Piece {
  const all = findCorrections(events);
  const chosen = new Set(all.toSorted((a, b) => Number(a.isStanding) - Number(b.isStanding)).slice(-MAX_CORRECTIONS));
  const sentences = unique(all.filter((each) => chosen.has(each)).map(({ sentence }) => sentence));
  const length = Math.min(240, Math.floor(CORRECTIONS_ROOM / sentences.length));
  return sentences.length > 0
    ? [
        "The user's corrections and standing instructions, oldest first:",
        ...sentences.map((sentence) => `- "${shorten(sentence, length)}"`),
      ]
    : [];
}

function describeFailure(events: StoredEvent[]): Piece {
  const lastRun = events.findLast(
    ({ action, outcome }) => action === "run" && (outcome === "ok" || outcome === "failed"),
  );
  const failure = findOpenFailure(events) ?? (lastRun?.outcome === "failed" ? lastRun : undefined);
  if (!failure) return [];
  const lines = (failure.output ?? "").split("\n").filter((line) => line.trim() && !/^Exit code \d+$/.test(line));
  const telling = lines.filter((line) => /error|fail|exception|panic|cannot|not found|denied/i.test(line));
  return [
    `Still failing: ${shorten(coreOfCommand(failure.text), 90)} → ${shorten(oneLine((telling.length > 0 ? telling : lines.slice(-3)).join(" ")), 200)}`,
  ];
}

/** Those whose last run passed: checks first, then the most used. */
function describeCommands(events: StoredEvent[]): Piece {
  const runs = events.filter(({ action, outcome }) => action === "run" && (outcome === "ok" || outcome === "failed"));
  const latest = new Map(runs.map((run) => [coreOfCommand(run.text), run]));
  const worked = tally(runs.map((run) => coreOfCommand(run.text)).reverse())
    .map(([core]) => latest.get(core) as StoredEvent)
    .filter(
      ({ outcome, text }) =>
        outcome === "ok" && !text.includes("\n") && text.length <= 140 && !LOOKS_ONLY.test(coreOfCommand(text)),
    )
    .sort((a, b) => Number(isCheck(b)) - Number(isCheck(a)));
  return worked.length > 0 ? [`Commands that worked: ${worked.slice(0, MAX_COMMANDS).reduce(joinWithinRoom, "")}`] : [];
}

function joinWithinRoom(joined: string, { text }: StoredEvent): string {
  return joined.length + text.length > COMMANDS_ROOM ? joined : `${joined}${joined && " ; "}\`${text}\``;
}

function describeFiles(events: StoredEvent[]): Piece {
  const files = listEditedFiles(events.toReversed());
  return files.length > 0 ? [shorten(`Files changed: ${listSome(files, MAX_FILES)}`, 320)] : [];
}

function describeLastPrompt(events: StoredEvent[]): Piece {
  const prompt = events.findLast(({ kind }) => kind === "prompt");
  return prompt ? [`The last prompt: "${shorten(prompt.text, 160)}"`] : [];
}
