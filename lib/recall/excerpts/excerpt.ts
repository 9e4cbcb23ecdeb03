import { speakerOf } from "../../archive/events.ts";
import { positionOfRow } from "../../archive/ids.ts";
import { toIso } from "../../system/time.ts";
import { toHighlights } from "../matches.ts";
import type { Piece } from "./score.ts";
import { rowOf, timeOf } from "./sources.ts";

/** Whole sentences or lines of one message, as they were written. */
export interface Excerpt {
  /** The message's number in its session, for `show --around`. A piece of the log has one only if it cites it. */
  message: number | null;
  time: string;
  /** Whose words they are: `user`, `agent`, `subagent`, `log`, or the name of a tool. */
  from: string;
  /** The file that they were written to, or the command that printed them. */
  context: string | null;
  isCode: boolean;
  text: string;
  /** Where in the text the query's words stand: from, to. */
  highlights: [number, number][];
}

/** The pieces of one session in their order. Those that follow each other in a message become one excerpt. */
export function toExcerpts(pieces: Piece[]): Excerpt[] {
  const runs: Piece[] = [];
  for (const piece of pieces.toSorted(byPosition)) {
    const last = runs.at(-1);
    if (last && continues(piece, last)) runs[runs.length - 1] = { ...last, to: piece.to };
    else runs.push(piece);
  }
  return runs.map(toExcerpt);
}

function byPosition(a: Piece, b: Piece): number {
  return (
    timeOf(a.source) - timeOf(b.source) ||
    rowOf(a.source) - rowOf(b.source) ||
    Number(a.source.isOutput) - Number(b.source.isOutput) ||
    a.from - b.from
  );
}

function continues({ source, from, isCode }: Piece, last: Piece): boolean {
  return source === last.source && isCode === last.isCode && source.text.slice(last.to, from).trim() === "";
}

function toExcerpt({ source, from, to, isCode, matches }: Piece): Excerpt {
  const { origin, context, text } = source;
  const isEvent = "event" in origin;
  return {
    message: isEvent ? positionOfRow(origin.event.id) : (origin.cited ?? null),
    time: toIso(timeOf(source)),
    from: isEvent ? speakerOf(origin.event) : "log",
    context: (isEvent && context) || null,
    isCode,
    text: text.slice(from, to).trimEnd().toWellFormed(),
    highlights: toHighlights(matches, from, to),
  };
}
