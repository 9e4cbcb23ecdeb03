/**
 * What ends a sentence in Chinese and Japanese, Arabic and Urdu, Hindi, Armenian, Ethiopic, Burmese and Khmer, as the
 * inside of a character class. Unlike a full stop, these mean nothing else, so no space need follow.
 */
export const OTHER_SENTENCE_MARKS = "。！？｡\u061f\u06d4\u0964\u0965\u0589\u1362\u1367\u104b\u17d4";

/** In Greek, a semicolon is the question mark. */
export function endsInQuestionMark(sentence: string): boolean {
  return /[?？\u061f\u037e\u1367]$/.test(sentence) || (sentence.endsWith(";") && /[\u0370-\u03ff]/.test(sentence));
}
