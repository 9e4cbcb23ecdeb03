import type { Corpus } from "../archive/corpus.ts";
import { EVERYTHING } from "../archive/scope.ts";
import { DAY, type Period } from "../system/time.ts";
import type { TimeHint } from "./dates.ts";
import type { PlaceHint } from "./place-hint.ts";

// Factors on a score. People misremember dates and places, so a hint never rules anything out.
const IN_PERIOD = 3;
const NEAR_PERIOD = 1.8;
const IN_VAGUE_PERIOD = 1.3;
const IN_NAMED_PLACE = 1.6;
const IN_POSSIBLE_PLACE = 1.25;
const IN_CURRENT_PROJECT = 1.15;
const MOST_RECENT = 1.05;
const RECENCY_HALF_LIFE = 60 * DAY;
const YEARS_BACK = [1, 2, 3];

export interface Hints {
  time?: TimeHint;
  place?: PlaceHint;
  currentProject?: number;
}

/** How much the time and place of a document speak for it. */
export interface Boost {
  /** From 1 to `most`. */
  of(document: number): number;
  most: number;
}

export const NO_BOOST: Boost = { of: () => 1, most: 1 };

export function createBoost(corpus: Corpus, { time, place, currentProject }: Hints): Boost {
  const factors: [Set<number>, number][][] = [];
  if (time) factors.push(periodsOf(time).map(([period, factor]) => [corpus.documentsIn(period), factor]));
  if (place) {
    const { projects, branch, isCertain } = place;
    factors.push([
      [corpus.documentsIn({ ...EVERYTHING, projects, branch }), isCertain ? IN_NAMED_PLACE : IN_POSSIBLE_PLACE],
    ]);
  } else if (currentProject) {
    factors.push([[corpus.sessionsBegunIn(currentProject), IN_CURRENT_PROJECT]]);
  }
  const now = Date.now();
  return {
    of(document) {
      let boost = 1 + (MOST_RECENT - 1) * 0.5 ** (Math.max(0, now - corpus.endOf(document)) / RECENCY_HALF_LIFE);
      for (const choices of factors) boost *= choices.find(([documents]) => documents.has(document))?.[1] ?? 1;
      return boost;
    },
    most: factors.reduce((most, choices) => most * Math.max(...choices.map(([, factor]) => factor)), MOST_RECENT),
  };
}

/** The first period that a document is in counts. */
function periodsOf({ from, to, vague, yearless }: TimeHint): [Period, number][] {
  if (vague || from === 0) return [[{ from, to }, IN_VAGUE_PERIOD]];
  const margin = Math.min(14 * DAY, Math.max(5 * DAY, (to - from) / 2));
  const near = (shift: number): Period => ({ from: from - margin - shift, to: to + margin - shift });
  const earlierYears = yearless
    ? YEARS_BACK.map((years): [Period, number] => [near(Math.round(years * 365.25) * DAY), NEAR_PERIOD])
    : [];
  return [[{ from, to }, IN_PERIOD], [near(0), NEAR_PERIOD], ...earlierYears];
}
