import { best } from "../system/collections.ts";
import type { Answer } from "./answers.ts";
import type { Piece } from "./excerpts/score.ts";
import { timeOf } from "./excerpts/sources.ts";
import type { Question } from "./question.ts";

const NAMES_THE_PRESENT =
  /\b(?:now|nowadays|current(?:ly)?|these days|today|still|latest|most recent|in the end|end(?:ed)? up|final(?:ly)?|eventually|later)\b/i;
const PRESENT_TENSE = /^\W*(?:(?:\w+ ){0,3}(?:is|are|does|do)|(?:what|where)['’]?s)\b/i;
const NAMES_THE_START = /\b(?:first|original(?:ly)?|initial(?:ly)?|before)\b/i;

/** The share of the best score with which the latest session on a matter takes the lead. */
const ENOUGH_TO_LEAD = { aboutThePresent: 0.6, otherwise: 0.92 };
/** A piece is on another's topic if it has this share of what that one has of the question. */
const ON_TOPIC = 0.8;
/** To take the lead, it must also have each single word nearly as strongly. */
const MAX_WEAKER = 0.3;

/** Where several sessions tell of one matter, the latest holds its present state. It leads, and the others are marked. */
export function leadWithLatest(answers: Answer[], { text, time }: Question): Answer[] {
  const [first] = answers;
  // A reason is not outdated by a later session that only mentions the same things.
  if (!first || (/\bwhy\b/i.test(text) && !NAMES_THE_PRESENT.test(text))) return answers;
  const when = ({ bestPiece }: Answer): number => timeOf(bestPiece.source);
  const alike = answers.filter((answer) => isOnTopic(answer, first) && isSameMatter(answer.bestPiece, first.bestPiece));
  const isAboutThePresent = NAMES_THE_PRESENT.test(text) || PRESENT_TENSE.test(text);
  const floor = first.score * ENOUGH_TO_LEAD[isAboutThePresent ? "aboutThePresent" : "otherwise"];
  const contenders =
    time || NAMES_THE_START.test(text)
      ? [first]
      : alike.filter((answer) => answer === first || (answer.score >= floor && showsWork(answer)));
  const lead = best(contenders, when) as Answer;
  return [
    { ...lead, score: first.score },
    ...answers
      .filter((answer) => answer !== lead)
      .map((answer) => ({ ...answer, isEarlier: isOnTopic(answer, lead) && when(answer) < when(lead) })),
  ];
}

/** Pieces that were found by different wordings cannot be compared. */
function isOnTopic({ wording, bestPiece }: Answer, other: Answer): boolean {
  return wording === other.wording && bestPiece.coverage >= ON_TOPIC * other.bestPiece.coverage;
}

function isSameMatter({ strengths }: Piece, first: Piece): boolean {
  return strengths.every((strength, concept) => strength >= (first.strengths[concept] as number) - MAX_WEAKER);
}

/** A prompt that got no reply has changed nothing. */
function showsWork({ pieces }: Answer): boolean {
  return pieces.some(({ source }) => source.kind !== "prompt");
}
