import { basename } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { type StoredEvent, speakerOf, textOf } from "../archive/events.ts";
import { NO_SESSION, positionOfRow, sessionOfRow } from "../archive/ids.ts";
import { findEntryBefore, type Note } from "../archive/notes.ts";
import { getPlace } from "../archive/projects.ts";
import { abbreviateSession, getSession } from "../archive/sessions.ts";
import { getThread } from "../archive/threads.ts";
import { resumeCommand } from "../sessions/resume.ts";
import { toIso } from "../system/time.ts";
import type { Excerpt } from "./excerpts/excerpt.ts";
import type { Piece } from "./excerpts/score.ts";
import { isFinding } from "./excerpts/sources.ts";
import type { Matcher } from "./matches.ts";
import { cutSnippet, type Snippet, type TermWeights } from "./snippet.ts";
import { describeThread } from "./thread-hit.ts";

const SNIPPET_LENGTH = 300;

export interface Hit extends Snippet {
  kind: "session" | "message" | "entry" | "day" | "note" | "thread" | "remembered";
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
  /** What is worth quoting, in the session's order. All hits share one room for this, so a weak one gets none. */
  excerpts: Excerpt[];
  /** A later session tells of the same matter. */
  earlier?: boolean;
  /** Comparable only within one search. */
  score?: number;
}

/** The hit for a session or a note whose best piece this is. */
export function describePiece(archive: Archive, piece: Piece, findMatches: Matcher): Hit {
  const { source, from, to, matches } = piece;
  const weights = new Map(matches.filter((match) => match.from >= from && match.to <= to).map(({ term }) => [term, 1]));
  const snippet = cutSnippet(
    source.text.slice(from, to),
    weights,
    isFinding(source) ? to : SNIPPET_LENGTH,
    findMatches,
  );
  if ("note" in source.origin)
    return { ...describeNote(archive, source.origin.note, snippet), message: source.origin.cited ?? null };
  return { ...describeEvent(archive, source.origin.event, snippet), kind: "session" };
}

/** The hit for a single message. */
export function describeMessage(archive: Archive, event: StoredEvent, weights: TermWeights): Hit {
  const text = event.output ? `${textOf(event)} → ${event.output}` : textOf(event);
  return quoteSnippet(describeEvent(archive, event, cutSnippet(text, weights, SNIPPET_LENGTH)));
}

/** For a hit that has nothing to quote but its snippet. */
export function quoteSnippet(hit: Hit): Hit {
  const { message, time, from, snippet: text, highlights } = hit;
  return { ...hit, excerpts: [{ message, time, from, context: null, isCode: false, text, highlights }] };
}

function describeEvent(archive: Archive, event: StoredEvent, snippet: Snippet): Hit {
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
    ...snippet,
    message: positionOfRow(event.id),
    file: entry?.file ?? null,
    excerpts: [],
  };
}

export function describeNote(archive: Archive, note: Note, snippet: Snippet): Hit {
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
    ...snippet,
    message: null,
    file: note.file,
    excerpts: [],
  };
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
