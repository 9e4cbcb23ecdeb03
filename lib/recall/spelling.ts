import type { Archive } from "../archive/archive.ts";
import { keepKnownWords } from "../archive/passages.ts";
import { termsOfWord } from "../text/terms.ts";
import { isEverydayWord } from "./everyday-words.ts";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
/** Among shorter words, too many are one changed letter apart. */
const SHORTEST_TO_CHANGE = 6;
const SHORTEST_HALF = 3;

/** The terms of the words in the user's own history that are one slip of the finger away from this one. */
export function findSpellings(archive: Archive, typed: string): string[][] {
  const word = typed.toLowerCase();
  if (!/^[a-z]{4,24}$/.test(word) || isEverydayWord(word)) return [];
  const cuts = Array.from(word, (_, index) => [word.slice(0, index + 1), word.slice(index + 1)] as const);
  const slips = cuts.flatMap(([head, tail]) => [
    head.slice(0, -1) + tail.slice(0, 1) + head.slice(-1) + tail.slice(1),
    ...(word.length > 4 ? [head + tail.slice(1)] : []),
    ...LETTERS.map((letter) => head + letter + tail),
    ...(word.length >= SHORTEST_TO_CHANGE ? LETTERS.map((letter) => head + letter + tail.slice(1)) : []),
  ]);
  const halves = cuts.filter((pair) => pair.every((half) => half.length >= SHORTEST_HALF));
  const known = new Set(keepKnownWords(archive, [...slips, ...halves.flat()]));
  const spellings = [
    ...slips.filter((slip) => known.has(slip)).map((slip) => termsOfWord(slip)),
    ...halves
      .filter((pair) => pair.every((half) => known.has(half)))
      .map((pair) => pair.flatMap((half) => termsOfWord(half)))
      .filter((terms) => terms.length === 2),
  ];
  return [...new Map(spellings.filter((terms) => terms.length > 0).map((terms) => [terms.join(), terms])).values()];
}
