import { tabulateBytes } from "../text/bytes.ts";
import type { Rule, Span } from "./rule.ts";

/** Every provider's token has an unbroken stretch of letters, digits, `_`, `+` and `-` of this length. */
const MIN_STRETCH = 16;
const STRETCH = tabulateBytes(/[\w+-]/);
const TOKEN = tabulateBytes(/[\w+/=.:%\\-]/);

/** A letter's low five bits are the same in either case, and those of three characters index a small table. */
const BITS = 5;
const LETTERS = 1 << BITS;
const TRIGRAMS = LETTERS ** 3;

/**
 * The low byte of each character, at the character's index. A loop reads these several times faster than strings, which
 * V8 represents in many ways. A character beyond Latin-1 may be mistaken for a letter, which only costs an extra check.
 */
export function lowBytesOf(text: string): Uint8Array {
  return Buffer.from(text, "latin1");
}

/** A function that picks the rules whose hints are in a text. One pattern for all hints takes three times as long. */
export function createPrefilter(rules: Rule[]): (text: string, bytes: Uint8Array) => Set<Rule> {
  const hints = rules.flatMap((rule) => rule.hints.map((word) => ({ word, rule })));
  const hintsByTrigram = new Map<number, typeof hints>();
  const startsHint = new Uint8Array(TRIGRAMS);
  for (const hint of hints) {
    for (const trigram of listOpeningTrigrams(hint.word)) {
      hintsByTrigram.set(trigram, [...(hintsByTrigram.get(trigram) ?? []), hint]);
      startsHint[trigram] = 1;
    }
  }
  return (text, bytes) => {
    const picked = new Set<Rule>();
    let trigram = 0;
    for (let index = 0; index < bytes.length; index++) {
      trigram = shiftIn(trigram, bytes[index] as number);
      if (startsHint[trigram] === 0) continue;
      for (const { word, rule } of hintsByTrigram.get(trigram) ?? []) {
        if (!picked.has(rule) && text.slice(index - 2, index - 2 + word.length).toLowerCase() === word)
          picked.add(rule);
      }
    }
    return picked;
  };
}

/** The words that are long enough to be a token. Unlike a regular expression, this skips most characters. */
export function findLongWords(bytes: Uint8Array): Span[] {
  const words: Span[] = [];
  let start = 0;
  while (start + MIN_STRETCH <= bytes.length) {
    let end = start + MIN_STRETCH;
    while (end > start && STRETCH[bytes[end - 1] as number]) end--;
    if (end === start) {
      while (start > 0 && TOKEN[bytes[start - 1] as number]) start--;
      while (end < bytes.length && TOKEN[bytes[end] as number]) end++;
      words.push({ start, end });
    }
    start = end;
  }
  return words;
}

/** A word of two characters can be followed by any third. */
function listOpeningTrigrams(word: string): number[] {
  const pair = shiftIn(shiftIn(0, word.charCodeAt(0)), word.charCodeAt(1));
  const thirds = word.length > 2 ? [word.charCodeAt(2)] : [...Array(LETTERS).keys()];
  return thirds.map((code) => shiftIn(pair, code));
}

function shiftIn(trigram: number, code: number): number {
  return ((trigram << BITS) | (code & (LETTERS - 1))) & (TRIGRAMS - 1);
}
