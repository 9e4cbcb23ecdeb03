import type { StoredEvent } from "../archive/events.ts";
import { splitSentences } from "./sentences.ts";

const MAX_PROMPT_LENGTH = 1500;
/** Longer sentences are usually dictated or pasted, and match the patterns by chance. */
const MAX_SENTENCE_LENGTH = 260;
/** A sentence as short as "No." is explained by the one after it. */
const BARE_LENGTH = 25;

/** Where an instruction to the agent can begin. Elsewhere "always" and "don't" only describe something. */
const CLAUSE = String.raw`(?:^(?:- )?|[,:;—] ?|\b(?:please|and|but|so|you|you should|you must|we should) )`;
const CORRECTION = new RegExp(
  [
    "^(?:no|nope|wait|actually)(?:[,.!:]|$| (?:use|i|it|that|the|we|you|do|don'?t)\\b)|^(?:not(?! sure| bad| yet| all| every)|stop|wrong|undo|revert)\\b",
    "\\b(?:that(?:'s| is) (?:not|wrong)|not what i|i (?:said|meant|told you|asked (?:you|for))|why (?:did|are|would) you)\\b",
    "\\byou (?:forgot|missed|broke|didn'?t|did not|should(?:n'?t)? have|keep)\\b|\\b(?:can you|please) (?:revert|undo)\\b",
    "\\bwe (?:\\w+ly )?don'?t (?:want|need to)|\\binstead[.!?]?$|^(?:let's |please )?use\\b.*\\binstead\\b",
    `${CLAUSE}(?:don'?t|do not) (?!know|worry|think|understand|have)`,
    "^아니|그게 아니|하지 ?마|말고|^不是|不對|不对|不要|違う|ちがう|じゃなくて|ではなく|^nein\\b|\\bstattdessen\\b|\\ben vez de\\b",
  ].join("|"),
  "i",
);
const STANDING = new RegExp(
  [
    `${CLAUSE}(?:(?:always|never)(?! mind| \\w+[^su\\W]s\\b)|make sure|remember (?:to|that)|only (?:use|ever)|keep (?:it|the|using))\\b`,
    "\\b(?:from now on|going forward|(?:every time|whenever) you|(?:i|we) prefer|we (?:always|never)|must(?: not)?)\\b",
    "\\b(?:important|constraints?):|\\b(?:siempre|nunca|immer(?! noch)|niemals)\\b",
    "항상|절대|앞으로|반드시|一律|永遠|永远|務必|务必|以後(?!續)|以后(?!续)|必ず|常に|今後",
  ].join("|"),
  "i",
);
/** What git, a compiler or a review bot says, in a prompt that quotes it. */
const PASTED = /^(?:>|\W*(?:fix|error|fatal|warning|hint|high|medium|low):)|correct access rights|\.\w{1,4}:\d+/i;

/** A sentence in which the user corrected the agent, or told it how to work. */
export interface Correction {
  event: StoredEvent;
  sentence: string;
  /** It is meant to hold from now on. */
  isStanding: boolean;
}

/**
 * Returns at most one correction for each prompt, joining its matching sentences. Long pastes and plans are skipped.
 */
export function findCorrections(events: StoredEvent[]): Correction[] {
  return events.filter(isTypedPrompt).flatMap((event) => {
    const telling = keepTellingSentences(listTypedSentences(event.text));
    const isStanding = telling.some((sentence) => STANDING.test(sentence));
    return telling.length > 0 ? [{ event, sentence: telling.join(" "), isStanding }] : [];
  });
}

function isTypedPrompt({ kind, aside, subagent, text }: StoredEvent): boolean {
  return kind === "prompt" && !aside && !subagent && !text.startsWith("Implement the following plan");
}

function listTypedSentences(prompt: string): string[] {
  const withoutCode = prompt.slice(0, MAX_PROMPT_LENGTH).replace(/```[\s\S]*?(?:```|$)/g, "");
  return splitSentences(withoutCode)
    .map((sentence) => sentence.replace(/\\$/, "").trim().replaceAll("’", "'"))
    .filter((sentence) => sentence && sentence.length <= MAX_SENTENCE_LENGTH && !PASTED.test(sentence));
}

function keepTellingSentences(sentences: string[]): string[] {
  const tells = (sentence: string): boolean => CORRECTION.test(sentence) || STANDING.test(sentence);
  return sentences.filter((sentence, index) => {
    const before = sentences[index - 1] ?? "";
    return tells(sentence) || (before.length < BARE_LENGTH && tells(before));
  });
}
