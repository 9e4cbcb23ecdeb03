import {
  fieldOfPassage,
  isNotePassage,
  PASSAGES_PER_SESSION,
  passagesOfRows,
  TRAIT_BITS,
  TRAITS,
} from "../archive/ids.ts";
import { type Postings, slicePostings } from "../archive/postings.ts";
import { sum, unique } from "../system/collections.ts";
import type { Found } from "./find-concepts.ts";
import { byScore, keepBest, lend } from "./scores.ts";
import { STRENGTHS } from "./weights.ts";

/** How much a word counts for a message when it stands one or two messages away. */
const NEIGHBOUR_SHARES = [0.45, 0.22];
/** Words that come together count more than their sum. */
const COORDINATION = 0.35;
/** What the best, second and third message add. */
const MESSAGE_SHARES = [1, 0.3, 0.25];
/** What the best entry of the log adds. Its tags are the only bridge from a paraphrase. */
const ENTRY_SHARE = 1.6;
/** In a long session only the messages that lead by their own words are helped by their neighbours'. */
const CONTENDERS = 8;
/** A title has no neighbours. */
const TITLE_ROW = -9;

export interface CloseLook {
  score: number;
  /** The passages that speak for the document, the best first. */
  passages: number[];
  /** For each concept, how strongly the document has it at all; from 0 to 1. */
  anywhere: number[];
  /** The same for one message, by its position in the session. Undefined if it has none of them. */
  strengthsAt(position: number): number[] | undefined;
  /** The same for the session's title. */
  inTitle: number[] | undefined;
}

/** A message or a note, with how strongly it has each concept. */
interface Row {
  key: number;
  /** Within its session. */
  passage: number;
  strengths: number[];
  score: number;
}

interface Matches {
  messages: Map<number, Row>;
  notes: Map<number, Row>;
  /** The strengths of a row that has nothing. */
  none: number[];
}

/** Finds where, among one document's rows, most of the question comes together. */
export function rerank(
  rows: [number, number],
  concepts: Found[],
  rarities: number[],
  keep?: (passages: number[]) => number[],
): CloseLook {
  const range = passagesOfRows(rows);
  const base = range[0] - (range[0] % PASSAGES_PER_SESSION);
  const matches: Matches = { messages: new Map(), notes: new Map(), none: rarities.map(() => 0) };
  const { messages, notes } = matches;
  const postings = concepts.map(({ forms }) => forms.map((form) => slicePostings(form.postings, range)));
  const kept = keep && new Set(keep(unique(postings.flat().flatMap((own) => [...own]))));
  const anywhere = concepts.map(({ forms }, concept) =>
    forms.reduce((strongest, { weight }, form) => {
      const all = postings[concept]?.[form] as Postings;
      const own = kept ? all.filter((passage) => kept.has(passage)) : all;
      return Math.max(strongest, addMatches(matches, own, weight, concept, rarities[concept] as number));
    }, 0),
  );

  const bestMessages = pickBest(messages, concepts, rarities, NEIGHBOUR_SHARES);
  const [bestNote] = pickBest(notes, concepts, rarities, []);
  return {
    score:
      sum(MESSAGE_SHARES.entries(), ([place, share]) => share * (bestMessages[place]?.score ?? 0)) +
      ENTRY_SHARE * (bestNote?.score ?? 0),
    passages: [...bestMessages, ...(bestNote ? [bestNote] : [])].sort(byScore).map((row) => base + row.passage),
    anywhere,
    strengthsAt: (position) => messages.get(position)?.strengths,
    inTitle: messages.get(TITLE_ROW)?.strengths,
  };
}

/** Returns the strength of the strongest of the passages. */
function addMatches(
  { messages, notes, none }: Matches,
  passages: Postings,
  weight: number,
  concept: number,
  rarity: number,
): number {
  let strongest = 0;
  for (let index = 0; index < passages.length; index++) {
    const passage = (passages[index] as number) & (PASSAGES_PER_SESSION - 1);
    const group = isNotePassage(passage) ? notes : messages;
    const key = fieldOfPassage(passage) === "title" ? TITLE_ROW : passage >> TRAIT_BITS;
    const row = group.get(key) ?? { key, passage, strengths: none.slice(), score: 0 };
    if (row.score === 0) group.set(key, row);
    const strength = weight * (STRENGTHS[passage & (TRAITS - 1)] as number);
    const gain = strength - (row.strengths[concept] as number);
    if (gain <= 0) continue;
    row.strengths[concept] = strength;
    row.score += gain * rarity;
    if (strength > strongest) strongest = strength;
  }
  return strongest;
}

function pickBest(rows: Map<number, Row>, concepts: Found[], rarities: number[], neighbourShares: number[]): Row[] {
  const contenders = keepBest([...rows.values()], CONTENDERS).slice(0, 2 * CONTENDERS);
  for (const row of contenders) {
    const helped = row.strengths.slice();
    for (let distance = 1; distance <= neighbourShares.length; distance++) {
      const share = neighbourShares[distance - 1] as number;
      lend(rows.get(row.key - distance)?.strengths, share, helped);
      lend(rows.get(row.key + distance)?.strengths, share, helped);
    }
    const total = helped.reduce((score, strength, concept) => score + strength * (rarities[concept] as number), 0);
    const subjects = concepts.filter(({ role }, concept) => role !== "frame" && row.strengths[concept]).length;
    row.score = total * Math.max(1, subjects) ** COORDINATION;
  }
  return contenders.sort(byScore);
}
