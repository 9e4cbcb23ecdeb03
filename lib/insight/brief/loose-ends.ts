import { listRunsAround } from "../../archive/activity.ts";
import type { Archive } from "../../archive/archive.ts";
import { findLatestEvent, getEvents, listSlotEvents, type StoredEvent } from "../../archive/events.ts";
import { rowId } from "../../archive/ids.ts";
import { getPlace } from "../../archive/projects.ts";
import type { Slot } from "../../archive/slots.ts";
import { DAY, toIso } from "../../system/time.ts";
import { toProse } from "../../text/markdown.ts";
import { listSome, shorten } from "../../text/shorten.ts";
import { findErrorLine } from "../../turns/errors/signature.ts";
import { findOpenFailure } from "../../turns/open-failure.ts";
import { listEditedFiles } from "../../turns/turns.ts";
import { listOpenTodos } from "./todos.ts";

/** How many of a session's last events are read. */
const TAIL = 200;
/** How far before and after a piece of work its branch is searched for failures, passes and commits. */
const REACH = DAY;
const TEXT_LENGTH = 200;
const CLOSING_LENGTH = 1500;
const COMMAND_LENGTH = 140;
const ERROR_LENGTH = 160;
const MAX_FILES = 4;
const NEXT_STEPS =
  /(?:^|(?<=[.!] ))(?:(?:suggested |recommended )?next(?: steps?| up| action)?|remaining(?: work)?|still (?:to do|open)|left to do|to ?do|follow-ups?):+\s*((?:.+\n?){1,4})/im;

const LABELS = {
  unanswered: "No final answer",
  interrupted: "Interrupted",
  todo: "To do",
  question: "The agent asked",
  next: "Next",
  uncommitted: "Edited, no commit seen",
};

export interface LooseEnd {
  kind: keyof typeof LABELS;
  text: string;
}

export interface Failure {
  command: string;
  /** The line of its output that says most. */
  error: string | null;
  time: string;
}

export interface LooseEnds {
  unfinished: LooseEnd[];
  failing: Failure | null;
}

/** What a session left open at the end of a slot, less what was seen to be settled afterwards. */
export function findLooseEnds(archive: Archive, slot: Slot): LooseEnds {
  const firstEvent = Math.max(rowId(slot.session, 0), slot.lastEvent - TAIL);
  const tail = listSlotEvents(archive, { ...slot, firstEvent, from: 0 }).filter(({ isRecall }) => !isRecall);
  const end = tail.at(-1);
  if (!end) return { unfinished: [], failing: null };
  const { project, branch } = getPlace(archive, slot.place);
  const around = { from: slot.from - REACH, to: slot.to + REACH, projects: [project], branch: branch.toLowerCase() };
  const runs = getEvents(archive, listRunsAround(archive, around, slot.session));
  const failure = findOpenFailure(runs, end);
  return {
    unfinished: [
      ...readEnding(archive, slot, tail),
      ...listOpenTodos(archive, slot.lastEvent).map((todo) => looseEnd("todo", todo)),
      ...(branch ? findUncommitted(tail, runs) : []),
    ],
    failing: failure ? describeFailure(failure) : null,
  };
}

export function labelLooseEnd({ kind, text }: LooseEnd): string {
  return `${LABELS[kind]}: ${text}`;
}

/** How the conversation broke off, if it did so in this slot. */
function readEnding(archive: Archive, { session, lastEvent }: Slot, tail: StoredEvent[]): LooseEnd[] {
  const prompt = findLatestEvent(archive, session, "prompt");
  const reply = findLatestEvent(archive, session, "reply");
  if (Math.max(prompt?.id ?? 0, reply?.id ?? 0) > lastEvent) return [];
  const last = tail.findLast(({ subagent, kind }) => !subagent && kind !== "compaction" && kind !== "pull-request");
  if (last?.kind === "reply") return readClosing(last.text);
  if (last?.tool === "AskUserQuestion") return [looseEnd("question", last.text)];
  if (!last || !prompt) return [];
  const wasStopped = last.kind === "interrupt" || last.outcome === "declined";
  return [looseEnd(wasStopped ? "interrupted" : "unanswered", prompt.text)];
}

function readClosing(reply: string): LooseEnd[] {
  const closing = toProse(reply).slice(-CLOSING_LENGTH).trim();
  const lastLine = closing.slice(closing.lastIndexOf("\n") + 1);
  const question = lastLine.split(/(?<=[.!?]) +(?=\p{Lu})|(?<=[。！？])/u).find((sentence) => /[?？]$/.test(sentence));
  const steps = (question ? closing.replace(question, "") : closing).match(NEXT_STEPS)?.[1]?.trim();
  return [
    ...(steps ? [looseEnd("next", steps.replace(/[.:]?\n/g, "; "))] : []),
    ...(question ? [looseEnd("question", question)] : []),
  ];
}

function findUncommitted(tail: StoredEvent[], runs: StoredEvent[]): LooseEnd[] {
  // A quiet commit prints no hash, and so is known only by its command.
  const committed = runs.findLast(
    ({ kind, text, outcome }) => kind === "commit" || (outcome === "ok" && /\bgit (?:-C \S+ )?commit\b/.test(text)),
  );
  const edited = listEditedFiles(tail.filter(({ time }) => time > (committed?.time ?? 0)));
  const files = edited.filter((path) => !path.startsWith("/"));
  return files.length > 0 ? [{ kind: "uncommitted", text: listSome(files, MAX_FILES) }] : [];
}

function describeFailure(failure: StoredEvent): Failure {
  return {
    command: shorten(failure.text, COMMAND_LENGTH),
    error: shorten(findErrorLine(failure), ERROR_LENGTH) || null,
    time: toIso(failure.time),
  };
}

function looseEnd(kind: LooseEnd["kind"], text: string): LooseEnd {
  return { kind, text: shorten(text, TEXT_LENGTH) };
}
