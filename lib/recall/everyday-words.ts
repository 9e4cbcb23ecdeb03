import { readFileSync } from "node:fs";
import { join } from "node:path";
import { productFolder } from "../system/paths.ts";

/** Written by the build: the words of a small English dictionary, with a space on either side of each. */
export const EVERYDAY_WORDS_FILE = "everyday-words.txt";

let words: Buffer | undefined;

/** Such a word is no typo, and if the history lacks it the user has probably just put things another way. */
export function isEverydayWord(word: string): boolean {
  words ??= readFileSync(join(productFolder(), EVERYDAY_WORDS_FILE));
  return words.includes(` ${word.toLowerCase()} `);
}
