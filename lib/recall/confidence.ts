import { best, sum } from "../system/collections.ts";
import { isCutIntoPairs } from "../text/terms.ts";
import type { Answer } from "./answers.ts";
import { hasSubject } from "./concepts.ts";
import { isTechnicalTerm } from "./everyday-words.ts";
import type { Piece } from "./excerpts/score.ts";
import type { Found } from "./find-concepts.ts";
import { FAINT } from "./weights.ts";

// The log-odds that the best hit is the right one, as a sum of points. They were fitted on model-labelled questions.
const POINTS = {
  base: -7.7,
  /** For a piece that accounts for the whole question. */
  coverage: 7.2,
  /** For a question that is all names and jargon, none of which the session's best messages have. */
  lackingTerms: -3.7,
  /** For a second hit that scores nothing. One that says the very same is no rival. */
  margin: 6,
  /** For e times as many words: a long question is seldom matched by chance. */
  length: 1.7,
};
/** In a small history, any match is far ahead of the next. */
const WIDEST_MARGIN = 0.5;
/** With this share of the question in one piece, the match is close, even if many sessions have it. */
const WHOLE_QUESTION = 0.9;
/** People paraphrase everyday words, but not "Kafka", so such a word weighs less where the session lacks it. */
const LACKING_EVERYDAY_WORD = 0.6;

/** Common words come together by chance. Those that are found must tell more than a word that stands in one place. */
const DISTINCTIVE = 1.15;
/** More words than this in one piece are no chance, however common each is. */
const MANY_WORDS = 3;
/** A name or jargon tells more than an everyday word that is as rare. */
const TERM_EVIDENCE = 2;
/** Below this presence, a word has at most a synonym or a distant mention. */
const FOUND = 0.5;

export interface Confidence {
  /** False if nothing matches closely. That does not show that the work never happened. */
  confident: boolean;
  /** The best hit is good enough to give to someone who did not ask for recall. */
  isClear: boolean;
  /** The question's words that the best hit lacks, the most telling first. */
  missing: string[];
}

/** One of the words that say what the question is about. */
interface Word {
  concept: number;
  text: string;
  weight: number;
  /** A name or jargon, not an everyday word. */
  isTerm: boolean;
  /** How strongly any piece that was read of the best hit has it. */
  presence: number;
}

/** `rarities` go from 0 to 1, for a word that stands in one passage alone. */
export function judgeConfidence(concepts: Found[], rarities: number[], [first, ...others]: Answer[]): Confidence {
  const words = weighWords(concepts, rarities, first);
  const missing = words
    .filter(({ presence, text }) => presence < FOUND && text.length > 1 && !isCutIntoPairs(text))
    .sort((a, b) => b.weight - a.weight)
    .map(({ text }) => text);
  if (!first || words.length === 0) return { confident: false, isClear: false, missing };

  const total = sum(words, ({ weight }) => weight);
  const weighFound = ({ strengths }: Piece, bonus: (word: Word) => number = () => 1): number =>
    sum(words, (word) => word.weight * (strengths[word.concept] as number) * bonus(word));
  const fullest = best(
    first.pieces.filter(({ coverage }) => coverage >= first.bestPiece.coverage),
    weighFound,
  ) as Piece;
  const coverage = weighFound(fullest) / total;
  const second = others.find(({ bestPiece }) => bestPiece.source.text !== first.bestPiece.source.text);
  const length = sum(words, sizeOf);
  const odds =
    POINTS.base +
    POINTS.coverage * coverage +
    (POINTS.lackingTerms * sum(words, ({ isTerm, weight, presence }) => (isTerm ? weight * (1 - presence) : 0))) /
      total +
    POINTS.margin * Math.min(WIDEST_MARGIN, 1 - (second?.score ?? 0) / first.score) +
    POINTS.length * Math.log(length);
  const evidence = weighFound(fullest, (word) => (word.isTerm ? TERM_EVIDENCE : sizeOf(word)));
  const isDistinctive = evidence >= DISTINCTIVE || coverage * length > MANY_WORDS;
  return { confident: odds > 0 || coverage >= WHOLE_QUESTION, isClear: odds > 0 && isDistinctive, missing };
}

function weighWords(concepts: Found[], rarities: number[], first: Answer | undefined): Word[] {
  const isInSession = (concept: number): boolean => (first?.anywhere[concept] ?? 0) >= FAINT;
  const foundText = concepts.flatMap(({ word }, concept) => (isInSession(concept) ? word : [])).join("");
  return concepts.flatMap(({ word: text, role }, concept) => {
    if (role === "joined" || (role === "frame" && hasSubject(concepts))) return [];
    const isLacking = !isInSession(concept);
    // A pair of characters that straddles two words is missing from any text.
    if (isLacking && isCutIntoPairs(text) && [...text].some((character) => foundText.includes(character))) return [];
    const isTerm = isTechnicalTerm({ word: text, role });
    const weight = (rarities[concept] as number) * (isLacking && !isTerm ? LACKING_EVERYDAY_WORD : 1);
    const presence =
      first?.pieces.reduce((most, { strengths }) => Math.max(most, strengths[concept] as number), 0) ?? 0;
    return [{ concept, text, weight, isTerm, presence }];
  });
}

/** Pairs of characters overlap, so each is half a word. */
function sizeOf({ text }: Word): number {
  return isCutIntoPairs(text) ? 0.5 : 1;
}
