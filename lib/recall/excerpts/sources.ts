import type { Archive } from "../../archive/archive.ts";
import { getEventsInScope, isRetelling, type StoredEvent, textOf } from "../../archive/events.ts";
import { fieldOfPassage, isNotePassage, rowOfPassage } from "../../archive/ids.ts";
import { getNote, type Note } from "../../archive/notes.ts";
import type { Scope } from "../../archive/scope.ts";
import { listTurnLinks, type TurnLinks } from "../../archive/turns.ts";
import { unique } from "../../system/collections.ts";
import { shorten } from "../../text/shorten.ts";
import { omitFindings, quoteFindings } from "./findings.ts";

const LABEL_LENGTH = 90;
const PROSE_FILE = /\.(?:mdx?|markdown|txt|rst|adoc)$/i;

export type SourceKind =
  | "prompt"
  | "reply"
  | "conclusion"
  | "report"
  | "document"
  | "code"
  | "command"
  | "call"
  | "output"
  | "failure"
  | "log"
  | "finding"
  | "overruled";

/** A text to quote from: a message, what a call wrote or printed, or a piece of the log. */
export interface Source {
  kind: SourceKind;
  text: string;
  /** What the text belongs to, and may not say itself: the file, the command, or an entry's tags. */
  context: string;
  /** The call printed it. */
  isOutput: boolean;
  origin: { event: StoredEvent; turn?: TurnLinks } | { note: Note; cited?: number };
}

/** The texts of these passages, each with what came next and its turn's conclusion. All are of one session or note. */
export function readSources(archive: Archive, passages: number[], scope: Scope): Source[] {
  const rows = passages.filter((id) => !isNotePassage(id) && fieldOfPassage(id) !== "title").map(rowOfPassage);
  const isTitleOnly = passages.every((id) => fieldOfPassage(id) === "title");
  const turns = listTurnLinks(archive, isTitleOnly ? passages.map(rowOfPassage) : rows);
  const wanted = unique(
    turns.flatMap(({ row, nextReply, conclusion }) => [row, row + 1, nextReply ?? row, conclusion ?? row]),
  );
  const events = getEventsInScope(archive, wanted, scope).filter(
    (event) => !isRetelling(event) && (event.kind !== "prompt" || turns.some(({ row }) => row === event.id)),
  );
  return [
    ...events.flatMap((event) => sourcesOfEvent(event, findTurn(turns, event.id))),
    ...unique(passages.filter(isNotePassage).map(rowOfPassage)).flatMap((row) =>
      sourcesOfNote(archive, getNote(archive, row)),
    ),
  ];
}

export function sourcesOfEvent(event: StoredEvent, turn?: TurnLinks): Source[] {
  const { kind, action, text, ref, output, outcome } = event;
  const origin = { event, turn };
  const hasText = kind === "tool" && action === "edit" && text !== "";
  const sources: Source[] = [
    {
      kind: kindOfText(event, turn),
      text: hasText ? text : textOf(event),
      context: hasText ? (ref ?? "") : "",
      isOutput: false,
      origin,
    },
    {
      kind: outcome === "failed" ? "failure" : action === "delegate" ? "report" : "output",
      text: output ?? "",
      context: shorten((action === "edit" ? ref : textOf(event)) ?? "", LABEL_LENGTH),
      isOutput: true,
      origin,
    },
  ];
  return sources.filter((source) => source.text.trim() !== "");
}

export function isCode({ kind }: Source): boolean {
  return kind === "code" || kind === "command" || kind === "output" || kind === "failure";
}

export function isFinding({ kind }: Source): boolean {
  return kind === "finding" || kind === "overruled";
}

export function rowOf({ origin }: Source): number {
  return "event" in origin ? origin.event.id : origin.note.id;
}

export function timeOf({ origin }: Source): number {
  return "event" in origin ? origin.event.time : origin.note.from;
}

function sourcesOfNote(archive: Archive, note: Note): Source[] {
  const sources: Source[] = [
    { kind: "log", text: note.text || note.tags, context: note.tags, isOutput: false, origin: { note } },
    { kind: "call", text: omitFindings(note), context: "", isOutput: false, origin: { note } },
    ...quoteFindings(archive, note).map(
      ({ text, message, isOverruled }): Source => ({
        kind: isOverruled ? "overruled" : "finding",
        text,
        context: note.tags,
        isOutput: false,
        origin: { note, cited: message },
      }),
    ),
  ];
  return sources.filter((source) => source.text.trim() !== "");
}

function kindOfText({ id, kind, action, ref, text, subagent }: StoredEvent, turn?: TurnLinks): SourceKind {
  if (kind === "prompt") return "prompt";
  if (kind === "reply") return subagent ? "report" : id === turn?.conclusion ? "conclusion" : "reply";
  if (action === "plan") return "document";
  if (action === "edit" && text) return PROSE_FILE.test(ref ?? "") ? "document" : "code";
  return action === "run" ? "command" : "call";
}

/** An event that was read only because it follows another has that one's turn. */
function findTurn(turns: TurnLinks[], row: number): TurnLinks | undefined {
  return (
    turns.find((turn) => turn.row === row) ?? turns.find((turn) => turn.nextReply === row || turn.conclusion === row)
  );
}
