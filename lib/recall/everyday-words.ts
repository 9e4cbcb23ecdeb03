import { readFileSync } from "node:fs";
import { join } from "node:path";
import { productFolder } from "../system/paths.ts";
import { isCutIntoPairs } from "../text/terms.ts";
import type { Concept } from "./concepts.ts";

/** Written by the build: the words of a small English dictionary, with a space on either side of each. */
export const EVERYDAY_WORDS_FILE = "everyday-words.txt";

let words: Buffer | undefined;

/** Such a word is no typo, and if the history lacks it the user has probably just put things another way. */
export function isEverydayWord(word: string): boolean {
  words ??= readFileSync(join(productFolder(), EVERYDAY_WORDS_FILE));
  return words.includes(` ${word.toLowerCase()} `);
}

/** Whether a word of a question is a name or jargon, which people do not paraphrase. */
export function isTechnicalTerm({ word, role }: Pick<Concept, "word" | "role">): boolean {
  return role === "name" || !(isCutIntoPairs(word) || isEverydayWord(word));
}
