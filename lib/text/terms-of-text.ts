import { remember } from "../system/collections.ts";
import { splitWords, termsOfWord } from "./terms.ts";

const MAX_CACHED_WORDS = 100_000;

/** `lastText` marks the text in which the term was last seen, which is much faster than a set for each text. */
interface Term {
  spelling: string;
  lastText: number;
}

const termsByWord = new Map<string, Term[]>();
const termsBySpelling = new Map<string, Term>();
const newWords: string[] = [];
let textNumber = 0;

/** Each of them once. */
export function termsOfText(text: string): string[] {
  if (termsByWord.size + termsBySpelling.size > 2 * MAX_CACHED_WORDS) forgetCachedWords();
  textNumber++;
  const distinct: string[] = [];
  for (const word of splitWords(text)) {
    for (const term of termsByWord.get(word) ?? learnWord(word)) {
      if (term.lastText !== textNumber) distinct.push(term.spelling);
      term.lastText = textNumber;
    }
  }
  return distinct;
}

/** The words that this process has met for the first time since it was last asked. */
export function takeNewWords(): string[] {
  return newWords.splice(0);
}

function learnWord(part: string): Term[] {
  // A part of a string keeps the whole of it in memory. A copy does not.
  const word = Buffer.from(part).toString();
  const terms = termsOfWord(word).map((spelling) =>
    remember(termsBySpelling, spelling, () => ({ spelling, lastText: 0 })),
  );
  termsByWord.set(word, terms);
  newWords.push(word);
  return terms;
}

export function forgetCachedWords(): void {
  termsByWord.clear();
  termsBySpelling.clear();
}
