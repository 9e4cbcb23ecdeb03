import { readFileSync } from "node:fs";
import { join } from "node:path";
import { productFolder } from "../system/paths.ts";
import { isAscii } from "../text/letters.ts";
import type { Concept } from "./concepts.ts";

/** Written by the build: the words of a small English dictionary in sorted order, with a space on either side of each. */
export const EVERYDAY_WORDS_FILE = "everyday-words.txt";

const SPACE = " ".charCodeAt(0);

let words: Buffer | undefined;

/** Such a word is no typo, and if the history lacks it the user has probably just put things another way. */
export function isEverydayWord(word: string): boolean {
  const lower = word.toLowerCase();
  return lower !== "" && wordAt(seekWord(lower)) === lower;
}

/** `start` must be lower-case letters. */
export function listEverydayWords(start: string): string[] {
  const found = readWords().toString("latin1", seekWord(start), seekWord(`${start}\xff`));
  return found.match(/(?<=^| )[a-z]+/g) ?? [];
}

/** Whether a word of a question is a name or jargon, which people do not paraphrase. Jargon is written in ASCII. */
export function isTechnicalTerm({ word, role }: Pick<Concept, "word" | "role">): boolean {
  return role === "name" || (isAscii(word) && !isEverydayWord(word));
}

/** Where the first word begins that is not sorted before this one. */
function seekWord(word: string): number {
  const all = readWords();
  let low = 1;
  let high = all.length;
  while (low < high) {
    const middle = all.lastIndexOf(SPACE, ((low + high) >>> 1) - 1) + 1;
    const found = wordAt(middle);
    if (found < word) low = middle + found.length + 1;
    else high = middle;
  }
  return low;
}

function wordAt(start: number): string {
  return readWords().toString("latin1", start, readWords().indexOf(SPACE, start));
}

function readWords(): Buffer {
  words ??= readFileSync(join(productFolder(), EVERYDAY_WORDS_FILE));
  return words;
}
