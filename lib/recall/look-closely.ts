import { lengthOfPassage, passagesOfRows, rowOfPassage, VOICES } from "../archive/ids.ts";
import { sum } from "../system/collections.ts";
import type { Found } from "./postings.ts";
import { FIRST_NOTE_VOICE, WEIGHT_BY_VOICE } from "./weights.ts";

/** A passage of this many distinct terms counts a word half as much as a very short one does. */
const LONG_PASSAGE = 150;
/** How much a word counts for a message when it stands one or two messages away. */
const NEIGHBOUR_SHARES = [0.45, 0.22];
/** Words that come together count more than their sum. */
const COORDINATION = 0.25;
/** What the best, second and third message add. */
const MESSAGE_SHARES = [1, 0.3, 0.15];
/** In a long session only the messages that lead by their own words are helped by their neighbours'. */
const CONTENDERS = 8;
const TITLE_VOICE = VOICES.indexOf("title");
/** A title has no neighbours. */
const TITLE_ROW = -9;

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
  passage: number;
  strengths: number[];
  score: number;
}

/** Finds where, among one owner's rows, most of the question comes together. */
export function lookClosely(
  rows: [number, number],
  concepts: Found[],
  rarities: number[],
  keep: (passages: number[]) => number[],
): CloseLook {
  const [first, last] = passagesOfRows(rows);
  const messages = new Map<number, Row>();
  const notes = new Map<number, Row>();
  const none = rarities.map(() => 0);
  const anywhere = none.slice();
  concepts.forEach(({ forms }, concept) => {
    for (const { passages, weight } of forms) {
      const own = keep(passages.slice(firstFrom(passages, first), firstFrom(passages, last + 1)));
      for (let index = 0; index < own.length; index++) {
        const passage = own[index] as number;
        const voice = (passage & 255) >> 4;
        const group = voice >= FIRST_NOTE_VOICE ? notes : messages;
        const key = voice === TITLE_VOICE ? TITLE_ROW : rowOfPassage(passage) - rows[0];
        const row = group.get(key) ?? { key, passage, strengths: none.slice(), score: 0 };
        if (row.score === 0) group.set(key, row);
        const strength = (weight * (WEIGHT_BY_VOICE[voice] as number)) / (1 + lengthOfPassage(passage) / LONG_PASSAGE);
        const gain = strength - (row.strengths[concept] as number);
        if (gain <= 0) continue;
        row.strengths[concept] = strength;
        row.score += gain * (rarities[concept] as number);
        if (strength > (anywhere[concept] as number)) anywhere[concept] = strength;
      }
    }
  });

  const bestMessages = pickBest(messages, rarities, NEIGHBOUR_SHARES);
  const [bestNote] = pickBest(notes, rarities, []);
  return {
    score:
      sum(MESSAGE_SHARES.entries(), ([place, share]) => share * (bestMessages[place]?.score ?? 0)) +
      (bestNote?.score ?? 0),
    passages: [...bestMessages, ...(bestNote ? [bestNote] : [])].sort(byScore).map((row) => row.passage),
    anywhere,
    together: none.map((_, concept) =>
      Math.max(bestMessages[0]?.strengths[concept] ?? 0, bestNote?.strengths[concept] ?? 0),
    ),
  };
}

function pickBest(rows: Map<number, Row>, rarities: number[], neighbourShares: number[]): Row[] {
  const threshold =
    Float64Array.from(rows.values(), (row) => row.score)
      .sort()
      .at(-CONTENDERS) ?? 0;
  const contenders = [...rows.values()].filter((row) => row.score >= threshold).slice(0, 2 * CONTENDERS);
  for (const row of contenders) {
    const helped = row.strengths.slice();
    neighbourShares.forEach((share, index) => {
      for (const neighbour of [rows.get(row.key - index - 1), rows.get(row.key + index + 1)]) {
        neighbour?.strengths.forEach((strength, concept) => {
          if (share * strength > (helped[concept] as number)) helped[concept] = share * strength;
        });
      }
    });
    const total = helped.reduce((score, strength, concept) => score + strength * (rarities[concept] as number), 0);
    row.score = total * row.strengths.filter(Boolean).length ** COORDINATION;
  }
  return contenders.sort(byScore);
}

function byScore(a: Row, b: Row): number {
  return b.score - a.score;
}

/** The index of the first id that is not below `id`. */
function firstFrom(sorted: number[], id: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < id) low = middle + 1;
    else high = middle;
  }
  return low;
}
