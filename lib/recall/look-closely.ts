import { lengthOfPassage, PASSAGES_PER_SESSION, passagesOfRows, VOICES } from "../archive/ids.ts";
import { listPassages, seekPosting } from "../archive/postings.ts";
import { sum } from "../system/collections.ts";
import type { Found } from "./find-concepts.ts";
import { byScore, keepBest } from "./scores.ts";
import { FIRST_NOTE_VOICE, WEIGHT_BY_VOICE } from "./weights.ts";

/** A passage of this many distinct terms counts a word half as much as a very short one does. */
const LONG_PASSAGE = 150;
/** How much a word counts for a message when it stands one or two messages away. */
const NEIGHBOUR_SHARES = [0.45, 0.22];
/** Words that come together count more than their sum. */
const COORDINATION = 0.25;
/** What the best, second and third message add. */
const MESSAGE_SHARES = [1, 0.3, 0.15];
/** What the best entry of the log adds. Its tags are the only bridge from a paraphrase. */
const ENTRY_SHARE = 1.6;
/** In a long session only the messages that lead by their own words are helped by their neighbours'. */
const CONTENDERS = 8;
const TITLE_VOICE = VOICES.indexOf("title");
/** A title has no neighbours. */
const TITLE_ROW = -9;
/** How strongly a passage has a word, by the last byte of its id: its voice and its length. */
const STRENGTHS = new Float64Array(VOICES.length * 16).map(
  (_, byte) => (WEIGHT_BY_VOICE[byte >> 4] as number) / (1 + lengthOfPassage(byte) / LONG_PASSAGE),
);

export interface CloseLook {
  score: number;
  /** The passages that speak for the owner, the best first. */
  passages: number[];
  /** For each concept, how strongly the owner has it at all, and in its best message or entry; from 0 to 1. */
  anywhere: number[];
  together: number[];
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

/** Finds where, among one owner's rows, most of the question comes together. */
export function lookClosely(
  rows: [number, number],
  concepts: Found[],
  rarities: number[],
  keep?: (passages: number[]) => number[],
): CloseLook {
  const [first, last] = passagesOfRows(rows);
  const matches: Matches = { messages: new Map(), notes: new Map(), none: rarities.map(() => 0) };
  const { messages, notes, none } = matches;
  const anywhere = concepts.map(({ forms }, concept) => {
    let strongest = 0;
    for (const form of forms) {
      const from = seekPosting(form, first);
      const to = seekPosting(form, last + 1);
      const own = keep
        ? keep(listPassages(form, from, to)).map((id) => id % PASSAGES_PER_SESSION)
        : form.locals.slice(from, to);
      strongest = Math.max(strongest, addMatches(matches, own, form.weight, concept, rarities[concept] as number));
    }
    return strongest;
  });

  const bestMessages = pickBest(messages, concepts, rarities, NEIGHBOUR_SHARES);
  const [bestNote] = pickBest(notes, concepts, rarities, []);
  return {
    score:
      sum(MESSAGE_SHARES.entries(), ([place, share]) => share * (bestMessages[place]?.score ?? 0)) +
      ENTRY_SHARE * (bestNote?.score ?? 0),
    passages: [...bestMessages, ...(bestNote ? [bestNote] : [])]
      .sort(byScore)
      .map((row) => first - (first % PASSAGES_PER_SESSION) + row.passage),
    anywhere,
    together: none.map((_, concept) =>
      Math.max(bestMessages[0]?.strengths[concept] ?? 0, bestNote?.strengths[concept] ?? 0),
    ),
  };
}

/** Returns the strength of the strongest of the passages. */
function addMatches(
  { messages, notes, none }: Matches,
  passages: number[],
  weight: number,
  concept: number,
  rarity: number,
): number {
  let strongest = 0;
  for (let index = 0; index < passages.length; index++) {
    const passage = passages[index] as number;
    const voice = (passage >> 4) & 15;
    const group = voice >= FIRST_NOTE_VOICE ? notes : messages;
    const key = voice === TITLE_VOICE ? TITLE_ROW : passage >> 8;
    const row = group.get(key) ?? { key, passage, strengths: none.slice(), score: 0 };
    if (row.score === 0) group.set(key, row);
    const strength = weight * (STRENGTHS[passage & 255] as number);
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
      lend(rows.get(row.key - distance), share, helped);
      lend(rows.get(row.key + distance), share, helped);
    }
    const total = helped.reduce((score, strength, concept) => score + strength * (rarities[concept] as number), 0);
    const subjects = concepts.filter(({ role }, concept) => role !== "frame" && row.strengths[concept]).length;
    row.score = total * Math.max(1, subjects) ** COORDINATION;
  }
  return contenders.sort(byScore);
}

function lend(neighbour: Row | undefined, share: number, strengths: number[]): void {
  for (let concept = 0; neighbour && concept < strengths.length; concept++) {
    const strength = share * (neighbour.strengths[concept] as number);
    if (strength > (strengths[concept] as number)) strengths[concept] = strength;
  }
}
