import { readFileSync } from "node:fs";
import { join } from "node:path";
import { productFolder } from "../system/paths.ts";
import { termsOfWord } from "../text/terms.ts";

/** Written by the build from `synonyms.txt`: a line for each everyday word, with its term and those of its synonyms. */
export const SYNONYMS_FILE = "synonyms.terms";

let table: string | undefined;

/** The terms that programmers and their tools use for an everyday word: "sluggish" gives "slow" and "latency". */
export function findSynonyms(word: string): string[] {
  table ??= readFileSync(join(productFolder(), SYNONYMS_FILE), "latin1");
  const start = table.indexOf(`\n${termsOfWord(word)[0]} `) + 1;
  return start === 0 ? [] : table.slice(start, table.indexOf("\n", start)).split(" ").slice(1);
}
