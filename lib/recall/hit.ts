import { basename } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { getEvents, type StoredEvent, textOf } from "../archive/events.ts";
import { isNotePassage, NO_SESSION, POSITIONS, rowOfPassage, sessionOfRow, voiceOfPassage } from "../archive/ids.ts";
import { findEntryBefore, getNote, type Note } from "../archive/notes.ts";
import { getPlace } from "../archive/projects.ts";
import { abbreviateSession, getSession } from "../archive/sessions.ts";
import { getThread } from "../archive/threads.ts";
import { resumeCommand } from "../insight/resume.ts";
import { formatMoment, toIso } from "../system/time.ts";
import { cutSnippet, type Snippet, type TermWeights } from "./snippet.ts";
import { describeThread } from "./thread-hit.ts";

const SNIPPET_LENGTH = 280;

export interface Hit extends Snippet {
  kind: "session" | "message" | "entry" | "day" | "note" | "thread";
  session: string | null;
  /** Enough of the session's id for any command. */
  id: string | null;
  agent: string | null;
  project: string | null;
  branch: string | null;
  time: string;
  title: string | null;
  /** The headline of the log's entry for that moment. */
  summary: string | null;
  /** Whose words the snippet holds. */
  from: string;
  /** The message's number in its session, for `show --around`. */
  message: number | null;
  /** The markdown file, from the top of the timeline folder. */
  file: string | null;
  resume: string | null;
  /** Comparable only within one search. */
  score?: number;
}

/** `passages` all belong to one session or note, the best first. */
export function describeHit(archive: Archive, passages: number[], weights: TermWeights): Hit | undefined {
  // A title says too little to quote.
  const quotable = passages.find((id) => voiceOfPassage(id) !== "title") ?? (passages[0] as number);
  const row = rowOfPassage(quotable);
  if (isNotePassage(quotable)) return describeNote(archive, getNote(archive, row), weights);
  const [event] = getEvents(archive, [row]);
  return event && { ...describeEvent(archive, event, weights), kind: "session" };
}

export function describeEvent(archive: Archive, event: StoredEvent, weights: TermWeights): Hit {
  const session = sessionOfRow(event.id);
  const { label, branch } = getPlace(archive, event.place);
  const entry = findEntryBefore(archive, session, event.time + 1);
  return {
    kind: "message",
    ...describeSession(archive, session),
    project: label,
    branch: branch || null,
    time: toIso(event.time),
    summary: entry && event.time < entry.to ? entry.text : null,
    from: speakerOf(event),
    ...cutSnippet(event.output ? `${textOf(event)} → ${event.output}` : textOf(event), weights, SNIPPET_LENGTH),
    message: event.id % POSITIONS,
    file: entry?.file ?? null,
  };
}

export function describeNote(archive: Archive, note: Note, weights: TermWeights): Hit {
  const session = sessionOfRow(note.id);
  const thread = note.kind === "thread" ? getThread(archive, basename(note.file, ".md")) : undefined;
  if (thread) return describeThread(thread);
  const isEntry = note.kind === "entry" || note.kind === "plain";
  return {
    kind: session === NO_SESSION ? (note.kind === "plain" ? "entry" : note.kind) : "session",
    ...describeSession(archive, session),
    project: note.project,
    branch: note.branch,
    time: toIso(note.from),
    summary: isEntry ? note.text : null,
    from: "log",
    ...(isEntry ? quoteEntry(note, weights) : cutSnippet(note.text, weights, SNIPPET_LENGTH)),
    message: null,
    file: note.file,
  };
}

/** The headline answers best, unless the words were found only in the lines below it. */
function quoteEntry({ text, details }: Note, weights: TermWeights): Snippet {
  const headline = cutSnippet(text, weights, text.length);
  const below = cutSnippet(details, weights, SNIPPET_LENGTH);
  return below.highlights.length > headline.highlights.length ? below : headline;
}

export function speakerOf({ kind, tool, subagent }: StoredEvent): string {
  if (kind === "prompt") return "user";
  if (kind === "reply") return subagent ? "subagent" : "agent";
  return tool ?? kind;
}

function describeSession(archive: Archive, id: number): Pick<Hit, "session" | "id" | "agent" | "title" | "resume"> {
  if (id === NO_SESSION) return { session: null, id: null, agent: null, title: null, resume: null };
  const session = getSession(archive, id);
  return {
    session: session.uid,
    id: abbreviateSession(archive, session.uid),
    agent: session.agent,
    title: session.title,
    resume: resumeCommand(archive, session),
  };
}

/** Whether the hit's summary is worth showing beside its snippet. A plain headline quotes the reply. */
export function addsToSnippet({ summary, snippet }: Hit): boolean {
  const opening = (text: string): string => text.replaceAll("…", "").slice(0, 40);
  return (
    summary !== null &&
    !summary.includes(opening(snippet)) &&
    !snippet.includes(opening(summary.replace(/^Working on: /, "")))
  );
}

/** A day's summary and the notes beside it belong to their file's date, whatever the zone is now. */
export function formatWhen({ kind, time, file }: Hit): string {
  return (kind === "day" || kind === "note") && file ? file.slice(0, 10) : formatMoment(Date.parse(time));
}
