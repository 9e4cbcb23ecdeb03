import { OTHER_SENTENCE_MARKS } from "../text/punctuation.ts";

const SENTENCE_END = new RegExp(`(?<=[.!?])\\s+|(?<=[${OTHER_SENTENCE_MARKS}])\\s*|\\n+`);

/** The end of a line ends a sentence too. */
export function splitSentences(text: string): string[] {
  return text.split(SENTENCE_END);
}

/** The sentence in lower case, without punctuation and markup. */
export function wordingOf(sentence: string): string {
  return sentence
    .toLowerCase()
    .replace(/[\s!-/:-@[-`{-~]+/g, " ")
    .trim();
}
