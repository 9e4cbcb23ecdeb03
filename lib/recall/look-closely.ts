import { lengthOfPassage, PASSAGES_PER_SESSION, passagesOfRows, VOICES } from "../archive/ids.ts";
import { listPassages, seekPosting } from "../archive/postings.ts";
import { sum } from "../system/collections.ts";
import type { Found } from "./find-concepts.ts";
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

/** Finds where, among one owner's rows, most of the question comes together. */
export function lookClosely(
  rows: [number, number],
  concepts: Found[],
  rarities: number[],
  keep?: (passages: number[]) => number[],
): CloseLook {
  const [first, last] = passagesOfRows(rows);
  const messages = new Map<number, Row>();
  const notes = new Map<number, Row>();
  const none = rarities.map(() => 0);
  const anywhere = none.slice();
  concepts.forEach(({ forms }, concept) => {
    for (const form of forms) {
      const [from, to] = [seekPosting(form, first), seekPosting(form, last + 1)];
      const own = keep
        ? keep(listPassages(form, from, to)).map((id) => id % PASSAGES_PER_SESSION)
        : form.locals.slice(from, to);
      for (let index = 0; index < own.length; index++) {
        const passage = own[index] as number;
        const voice = (passage & 255) >> 4;
        const group = voice >= FIRST_NOTE_VOICE ? notes : messages;
        const key = voice === TITLE_VOICE ? TITLE_ROW : passage >> 8;
        const row = group.get(key) ?? { key, passage, strengths: none.slice(), score: 0 };
        if (row.score === 0) group.set(key, row);
        const strength =
          (form.weight * (WEIGHT_BY_VOICE[voice] as number)) / (1 + lengthOfPassage(passage) / LONG_PASSAGE);
        const gain = strength - (row.strengths[concept] as number);
        if (gain <= 0) continue;
        row.strengths[concept] = strength;
        row.score += gain * (rarities[concept] as number);
        if (strength > (anywhere[concept] as number)) anywhere[concept] = strength;
      }
    }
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

function pickBest(rows: Map<number, Row>, concepts: Found[], rarities: number[], neighbourShares: number[]): Row[] {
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
    const subjects = concepts.filter(({ role }, concept) => role !== "frame" && row.strengths[concept]).length;
    row.score = total * Math.max(1, subjects) ** COORDINATION;
  }
  return contenders.sort(byScore);
}

function byScore(a: Row, b: Row): number {
  return b.score - a.score;
}
