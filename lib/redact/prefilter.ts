import type { Rule, Span } from "./rule.ts";

/** Every provider's token has an unbroken stretch of letters, digits, `_`, `+` and `-` of this length. */
const MIN_STRETCH = 16;
const STRETCH = listCodes(/[\w+-]/);
const TOKEN = listCodes(/[\w+/=.:%\\-]/);

/** Five bits of a character are the same in either case, and three characters' worth index a small table. */
const BITS = 5;
const LETTERS = 1 << BITS;
const TRIGRAMS = LETTERS ** 3;

/** A function that picks the rules whose hints are in a text. One pattern for all hints takes three times as long. */
export function createPrefilter(rules: Rule[]): (text: string) => Set<Rule> {
  const hints = rules.flatMap((rule) => rule.hints.map((word) => ({ word, rule })));
  const hintsByTrigram = new Map<number, typeof hints>();
  const startsHint = new Uint8Array(TRIGRAMS);
  for (const hint of hints) {
    for (const trigram of listOpeningTrigrams(hint.word)) {
      hintsByTrigram.set(trigram, [...(hintsByTrigram.get(trigram) ?? []), hint]);
      startsHint[trigram] = 1;
    }
  }
  return (text) => {
    const picked = new Set<Rule>();
    let trigram = 0;
    for (let index = 0; index < text.length; index++) {
      trigram = shiftIn(trigram, text.charCodeAt(index));
      if (startsHint[trigram] === 0) continue;
      for (const { word, rule } of hintsByTrigram.get(trigram) ?? []) {
        if (!picked.has(rule) && text.slice(index - 2, index - 2 + word.length).toLowerCase() === word)
          picked.add(rule);
      }
    }
    return picked;
  };
}

/** The words that are long enough to be a token. Unlike a pattern, this steps over most characters. */
export function findLongWords(text: string): Span[] {
  const words: Span[] = [];
  let start = 0;
  while (start + MIN_STRETCH <= text.length) {
    let end = start + MIN_STRETCH;
    while (end > start && isIn(STRETCH, text, end - 1)) end--;
    if (end === start) {
      while (start > 0 && isIn(TOKEN, text, start - 1)) start--;
      while (end < text.length && isIn(TOKEN, text, end)) end++;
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

function isIn(codes: Uint8Array, text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return code < codes.length && codes[code] === 1;
}

function listCodes(characters: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(characters.test(String.fromCharCode(code))));
}
