import { unique } from "../system/collections.ts";
import { UsageError } from "../system/errors.ts";
import { isCutIntoPairs, splitWords, termsOfWord } from "../text/terms.ts";

export const MAX_QUERY_LENGTH = 10_000;
const MAX_CONCEPTS = 64;

/** One thing that the user asked for. A passage has it if it holds all the terms of any of its forms. */
export interface Concept {
  word: string;
  forms: string[][];
  weight: number;
}

export interface Query {
  concepts: Concept[];
}

export function parseQuery(text: string): Query {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new UsageError(`A query may have ${MAX_QUERY_LENGTH} characters, and this one has ${text.length}.`);
  }
  return { concepts: unique(splitWords(text)).flatMap(conceptsOfWord).slice(0, MAX_CONCEPTS) };
}

function conceptsOfWord(word: string): Concept[] {
  const terms = termsOfWord(word);
  if (isCutIntoPairs(word)) return terms.map((term) => ({ word: term, forms: [[term]], weight: 1 }));
  return terms.slice(0, 1).map((term) => ({ word, forms: [[term]], weight: 1 }));
}
