import { best, remember, sum } from "../../system/collections.ts";
import { PLAIN } from "../../text/style.ts";
import { splitWords } from "../../text/terms.ts";
import { formatExcerpt, formatHeading } from "../format.ts";
import type { Hit } from "../hit.ts";
import { type Excerpt, toExcerpts } from "./excerpt.ts";
import type { Piece } from "./score.ts";
import { rowOf } from "./sources.ts";

/** The characters that the excerpts share, with their headings. The rest of an injection is its frame. */
const ROOM = 3600;
/** The points that a piece loses when its session scores e times less than the best. */
const SESSION_POINTS = 6;
/** A piece that is this far behind the best is not quoted, even if there is room. */
const MAX_POINTS_BEHIND = 4.5;
/** A piece is a repeat if this share of its runs of three words has been quoted. */
const REPEAT = 0.7;

/** What has been chosen so far. */
interface Selection {
  pieces: Map<Hit, Piece[]>;
  shingles: Set<string>;
  room: number;
}

/**
 * Fills the room with the best pieces of all hits, so a good session's second may come before a weak one's first.
 * A hit that has its excerpt already, as a thread does, keeps it if it is strong.
 */
export function addExcerpts(hits: Hit[], piecesByHit: Map<Hit, Piece[]>): Hit[] {
  const piecesOf = (hit: Hit): Piece[] => (hit.excerpts.length > 0 ? [] : (piecesByHit.get(hit) ?? []));
  const handicapOf = ({ score = 1 }: Hit): number => SESSION_POINTS * Math.log(score / (hits[0]?.score ?? 1));
  const contenders = hits
    .flatMap((hit) => piecesOf(hit).map((piece) => ({ hit, piece, points: piece.points + handicapOf(hit) })))
    .sort((a, b) => b.points - a.points);
  // A summary matches well and leaves the details out, so it does not set the bar for what was said.
  const leader = contenders.find(({ piece }) => "event" in piece.source.origin) ?? contenders[0];
  const floor = (leader?.points ?? 0) - MAX_POINTS_BEHIND;
  const notes = hits.filter(({ kind }) => kind === "remembered");
  const opening = contenders.find(({ hit }) => hit === hits[notes.length]) ?? [];
  const readyMade = hits
    .slice(0, notes.length + 2)
    .filter((hit) => hit.excerpts.length > 0 && -handicapOf(hit) < MAX_POINTS_BEHIND);
  const room = ROOM - sum(readyMade, (hit) => sizeOfHeading(hit) + sum(hit.excerpts, sizeOf));

  const selection: Selection = { pieces: new Map(), shingles: new Set(), room };
  for (const { hit, piece } of [opening, contenders.filter(({ points }) => points >= floor)].flat()) {
    if (!select(selection, hit, piece)) continue;
    for (const sequel of findSequels(piece, piecesOf(hit), selection.pieces.get(hit) ?? []))
      select(selection, hit, sequel);
  }
  return hits.map((hit) =>
    readyMade.includes(hit) ? hit : { ...hit, excerpts: toExcerpts(selection.pieces.get(hit) ?? []) },
  );
}

/** Takes the piece if it fits and says something new. */
function select(selection: Selection, hit: Hit, piece: Piece): boolean {
  if (piece.to - piece.from > selection.room) return false;
  const shingles = listShingles(piece);
  if (shingles.filter((shingle) => selection.shingles.has(shingle)).length >= REPEAT * shingles.length) return false;
  const size = (selection.pieces.has(hit) ? 0 : sizeOfHeading(hit)) + sum(toExcerpts([piece]), sizeOf);
  if (size > selection.room) return false;
  selection.room -= size;
  for (const shingle of shingles) selection.shingles.add(shingle);
  remember(selection.pieces, hit, () => []).push(piece);
  return true;
}

/** A prompt needs its answer and an error what followed, unless some of that is quoted already. */
function findSequels({ source: { kind, origin } }: Piece, pieces: Piece[], chosen: Piece[]): Piece[] {
  if (!("event" in origin) || !origin.turn || (kind !== "prompt" && kind !== "failure")) return [];
  const { nextReply, conclusion } = origin.turn;
  return (kind === "prompt" ? [conclusion] : [nextReply, conclusion])
    .filter((row) => chosen.every(({ source }) => rowOf(source) !== row))
    .flatMap(
      (row) =>
        best(
          pieces.filter(({ source }) => rowOf(source) === row),
          ({ points }) => points,
        ) ?? [],
    );
}

/** Each run of three words. A piece without words has none, and so counts as a repeat. */
function listShingles({ source, from, to }: Piece): string[] {
  const words = splitWords(source.text.slice(from, to).toLowerCase());
  return words.slice(0, Math.max(1, words.length - 2)).map((_, index) => words.slice(index, index + 3).join(" "));
}

function sizeOfHeading(hit: Hit): number {
  return `- ${formatHeading(hit, PLAIN)}\n`.length;
}

function sizeOf(excerpt: Excerpt): number {
  return formatExcerpt(excerpt, PLAIN).length + 1;
}
