import { findLastEdit, findLatestWorkSlot, listRunsWith, listUncommittedRuns, type Run } from "../archive/activity.ts";
import type { Archive } from "../archive/archive.ts";
import { listSessionEntriesWith } from "../archive/entries.ts";
import {
  findLastWork,
  findLatestEvent,
  getEvents,
  getEventsWith,
  listSlotSteps,
  type StoredEvent,
} from "../archive/events.ts";
import { rowId, sessionOfRow } from "../archive/ids.ts";
import { getPlace, type Place } from "../archive/projects.ts";
import { EVERYTHING, type Scope } from "../archive/scope.ts";
import { findEndOfSlots, type Slot } from "../archive/slots.ts";
import { unique } from "../system/collections.ts";
import { DAY, overlaps, toIso } from "../system/time.ts";
import { listSome, shorten } from "../text/shorten.ts";
import { landsWork } from "../turns/commands.ts";
import { findErrorLine } from "../turns/errors/signature.ts";
import { describeGoal, findOpenFailure, listSettlingWords, mayStayOpen, settles } from "../turns/open-failure.ts";
import { listEditedFiles } from "../turns/turns.ts";
import { hasLandedSince, listUncommitted } from "./git-state.ts";
import { listOpenTodos } from "./todos.ts";

/** How many of a session's last events are read. */
const TAIL = 200;
/** How far around a piece of work its branch is searched for failures. */
const REACH = DAY;
/** Later work is searched in these growing steps. Most failures are fixed soon, so the rest need not be read. */
const LATER_REACHES = [8 * DAY, 64 * DAY, EVERYTHING.to];
const TEXT_LENGTH = 200;
const COMMAND_LENGTH = 140;
const ERROR_LENGTH = 160;
const MAX_FILES = 4;

const LABELS = {
  unanswered: "No final answer",
  interrupted: "Interrupted",
  todo: "To do",
  open: "Left open",
  question: "The agent asked",
  uncommitted: "Not committed",
};

export interface LooseEnd {
  kind: keyof typeof LABELS;
  text: string;
}

export interface Failure {
  command: string;
  /** The most informative line of its output. */
  error: string | null;
  time: string;
}

export interface LooseEnds {
  unfinished: LooseEnd[];
  failing: Failure | null;
}

/**
 * For a check, the time since which a branch or a session has not settled it. With this, a run that writes many
 * days searches the later history once. It does not learn of new events, so it is kept for that run only.
 */
export type UnsettledSince = Map<string, number>;

/** A slot, or any other run of a session's events. */
type Stretch = Pick<Slot, "session" | "from" | "to" | "lastEvent" | "place" | "headless"> & { lastTime?: number };

/** A session's last events up to the end of a slot. */
interface Stop {
  slot: Stretch;
  place: Place;
  tail: StoredEvent[];
  /** All work on its branch. */
  branch: Scope;
}

/**
 * What a session left open at the end of a slot and is still open, according to later sessions and git. Work in the
 * session `asker` does not count as having continued it.
 */
export function findLooseEnds(archive: Archive, slot: Stretch, asker?: number): LooseEnds {
  const stop = readStop(archive, slot);
  const uncommitted = listUncommitted(stop.place, listEdits(archive, stop));
  return {
    unfinished: [
      ...findBrokenOff(archive, stop, asker),
      ...(uncommitted.length > 0 ? [looseEnd("uncommitted", listSome(uncommitted, MAX_FILES))] : []),
    ],
    failing: findStillFailing(archive, slot),
  };
}

/** Like `findLooseEnds`, but only for `failing`. It runs git only if the sessions leave a failure open. */
export function findStillFailing(
  archive: Archive,
  slot: Stretch,
  unsettled: UnsettledSince = new Map(),
): Failure | null {
  const end = findLastWork(archive, tailOf(slot));
  if (!end) return null;
  const place = getPlace(archive, end.place);
  const runs = listUncommittedRuns(archive, { from: slot.from - REACH, to: slot.to + REACH }, slot.session, place);
  const failure = findOpenFailure(readFailuresAndFixes(archive, runs, end), end);
  if (!failure || isSettledLater(archive, slot, place, failure, unsettled)) return null;
  const edited = [...listEdits(archive, readStop(archive, slot)).keys()];
  if (hasLandedSince(archive, place, edited, failure.time)) return null;
  return {
    command: shorten(failure.text, COMMAND_LENGTH),
    error: shorten(findErrorLine(failure), ERROR_LENGTH) || null,
    time: toIso(failure.time),
  };
}

/** The points of `findLooseEnds` that come from summaries. */
export function findStillOpenPoints(archive: Archive, slot: Stretch): string[] {
  if (listOpenPoints(archive, slot).length === 0) return [];
  return findBrokenOff(archive, readStop(archive, slot)).flatMap(({ kind, text }) => (kind === "open" ? text : []));
}

export function labelLooseEnd({ kind, text }: LooseEnd): string {
  return `${LABELS[kind]}: ${text}`;
}

function readStop(archive: Archive, slot: Stretch): Stop {
  const tail = listSlotSteps(archive, tailOf(slot)).filter(({ aside }) => !aside);
  const place = getPlace(archive, tail.at(-1)?.place ?? slot.place);
  return {
    slot,
    place,
    tail,
    branch: { ...EVERYTHING, projects: [place.project], branch: place.branch.toLowerCase() },
  };
}

/** The failures up to `end` that count, and the commands that may have settled them. For most work there are none. */
function readFailuresAndFixes(archive: Archive, runs: Run[], end: Pick<StoredEvent, "id" | "time">): StoredEvent[] {
  const idsOf = (some: Run[]): number[] => some.map(([id]) => id);
  const failed = runs.filter(([, time, result]) => result === "failed" && time <= end.time);
  if (failed.length === 0) return [];
  const [final] =
    runs.findLast(
      ([id, , result]) => sessionOfRow(id) === sessionOfRow(end.id) && (result === "ok" || result === "failed"),
    ) ?? [];
  const failures = getEvents(archive, idsOf(failed)).filter((run) => mayStayOpen(run, run.id === final));
  const [first] = failures;
  if (!first) return [];
  const passed = runs.filter(([, time, result]) => result === "ok" && time >= first.time);
  const fixes = getEventsWith(archive, idsOf(passed), unique(failures.flatMap(listSettlingWords)));
  return [...failures, ...fixes].sort((a, b) => a.time - b.time || a.id - b.id);
}

function isSettledLater(
  archive: Archive,
  { session, to }: Stretch,
  place: Place,
  failure: StoredEvent,
  unsettled: UnsettledSince,
): boolean {
  const words = listSettlingWords(failure);
  const search = (among: { session: number } | Pick<Place, "project" | "branch">, end: number): boolean => {
    const key = JSON.stringify([among, describeGoal(failure)]);
    const known = unsettled.get(key) ?? end;
    const isSettled = LATER_REACHES.some((reach, step) => {
      const period = { from: to + (LATER_REACHES[step - 1] ?? REACH), to: Math.min(to + reach, known) };
      const runs = period.from < period.to ? getEvents(archive, listRunsWith(archive, period, among, words)) : [];
      return runs.some((run) => settles(run, failure));
    });
    if (!isSettled) unsettled.set(key, Math.min(known, to + REACH));
    return isSettled;
  };
  // Its own session can settle a failure in more ways than others can, and on any branch.
  return (
    search({ session }, findEndOfSlots(archive, session)) ||
    search({ project: place.project, branch: place.branch.toLowerCase() }, EVERYTHING.to)
  );
}

function tailOf(slot: Stretch): Stretch & Pick<Slot, "firstEvent"> {
  return { ...slot, firstEvent: Math.max(rowId(slot.session, 0), slot.lastEvent - TAIL), from: 0 };
}

/** When each file of the checkout was last edited. */
function listEdits(archive: Archive, { place, tail }: Stop): Map<string, number> {
  const here = unique(tail.map((event) => event.place)).filter((id) => getPlace(archive, id).root === place.root);
  const edits = tail.filter((event) => event.action === "edit" && here.includes(event.place));
  const paths = listEditedFiles(edits).filter((path) => !/^\.{0,2}\//.test(path));
  return new Map(paths.map((path) => [path, edits.findLast(({ ref }) => ref === path)?.time ?? 0]));
}

/**
 * Interrupted or unfinished work. It is dropped once another session has worked on the branch or git has moved on,
 * because it may have been done there.
 */
function findBrokenOff(archive: Archive, stop: Stop, asker?: number): LooseEnd[] {
  const { slot, place, tail, branch } = stop;
  const end = tail.at(-1);
  if (!end || slot.headless) return [];
  const ends = [
    ...readEnding(archive, stop),
    ...listOpenTodos(archive, slot.lastEvent, tail).map((todo) => looseEnd("todo", todo)),
    ...listOpenPoints(archive, slot).map((point) => looseEnd("open", point)),
  ];
  if (ends.length === 0) return [];
  const latest = findLatestWorkSlot(archive, { ...branch, from: slot.from }, asker);
  if (latest && latest.session !== slot.session) return [];
  return hasLandedSince(archive, place, [...listEdits(archive, stop).keys()], end.time) ? [] : ends;
}

/** What summaries say was left open, unless the session went on to edit files after the message that says so. */
function listOpenPoints(archive: Archive, { session, from, to }: Stretch): string[] {
  const entries = listSessionEntriesWith(archive, "open", session);
  const points = entries.flatMap((entry) => (overlaps(entry, { from: from - REACH, to }) ? entry.facts.open : []));
  const lastEdit = points.length > 0 ? findLastEdit(archive, session) : 0;
  return unique(points.filter(({ message }) => rowId(session, Number(message)) >= lastEdit).map(({ text }) => text));
}

/** How the conversation was interrupted, if that happened in this slot. */
function readEnding(archive: Archive, { slot, tail }: Stop): LooseEnd[] {
  const prompt = findLatestEvent(archive, slot.session, "prompt");
  const reply = findLatestEvent(archive, slot.session, "reply");
  if (Math.max(prompt?.id ?? 0, reply?.id ?? 0) > slot.lastEvent) return [];
  const last = tail.findLast(({ subagent, kind }) => !subagent && kind !== "compaction" && kind !== "pull-request");
  if (!last || !prompt || last.kind === "reply") return [];
  const turn = tail.filter(({ id, subagent }) => id > prompt.id && !subagent);
  // A turn that got as far as a commit did its work, even if the transcript ends before the result.
  if (turn.some((event) => landsWork({ ...event, outcome: event.outcome ?? "ok" }))) return [];
  // A plan that is accepted with a fresh context is recorded as declined.
  const call = turn.findLast(({ kind }) => kind === "tool");
  if (call?.action === "plan" && call.outcome === "declined") return [];
  if (last.tool === "AskUserQuestion" && last.outcome !== "ok") return [looseEnd("question", last.text)];
  const wasStopped = last.kind === "interrupt" || last.outcome === "declined";
  return [looseEnd(wasStopped ? "interrupted" : "unanswered", prompt.text)];
}

function looseEnd(kind: LooseEnd["kind"], text: string): LooseEnd {
  return { kind, text: shorten(text, TEXT_LENGTH) };
}
