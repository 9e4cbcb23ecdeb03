import type { Language, Meaning, Rule, Words } from "./vocabulary.ts";

/** A stretch of the text that names one time. */
export interface Phrase {
  start: number;
  end: number;
  meaning: Meaning;
}

const FLAGS = ["doubtful", "telling", "tellsDay", "vague"];
const MAX_AFFIXES = 5;

/** Finds what the rules match, joins neighbours that add up, and takes in the words around them. */
export function findPhrases(text: string, language: Language, rules: Rule[]): Phrase[] {
  const cores = joinNeighbours(text, matchRules(text, rules), language.glue.split("|"));
  const phrases: Phrase[] = [];
  for (const [index, core] of cores.entries()) {
    const led = takeLeading(text, core, language.leading, phrases.at(-1)?.end ?? 0);
    phrases.push(takeTrailing(text.slice(0, cores[index + 1]?.start), led, language.trailing));
  }
  return phrases;
}

/** Of matches that overlap, the first stands, and of those that begin together the longest. */
function matchRules(text: string, rules: Rule[]): Phrase[] {
  const matches: Phrase[] = [];
  for (const [pattern, read] of rules) {
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const meaning = read(...match.slice(1).map((group) => group ?? ""));
      if (meaning) matches.push({ start: match.index, end: pattern.lastIndex, meaning });
      else pattern.lastIndex = match.index + 1;
    }
  }
  const kept: Phrase[] = [];
  for (const match of matches.sort((one, other) => one.start - other.start || other.end - one.end)) {
    if (match.start >= (kept.at(-1)?.end ?? 0)) kept.push(match);
  }
  return kept;
}

function joinNeighbours(text: string, matches: Phrase[], glue: string[]): Phrase[] {
  const joined: Phrase[] = [];
  for (const match of matches) {
    const last = joined.at(-1);
    const gap = text.slice(last?.end, match.start).trim();
    if (last && ["", ",", ...glue].includes(gap) && addsUp(last.meaning, match.meaning)) {
      last.end = match.end;
      last.meaning = { ...last.meaning, ...match.meaning, telling: true };
    } else joined.push(match);
  }
  return joined;
}

function addsUp(one: Meaning, other: Meaning): boolean {
  const { unit, within, year, month, day, weekday } = { ...one, ...other };
  if (within || (year && (unit || !month))) return false;
  if (month && !day && (weekday || (unit && unit !== "year"))) return false;
  return !repeats(one, other);
}

function repeats(one: Meaning, other: Meaning): boolean {
  return Object.keys(other).some((key) => key in one && !FLAGS.includes(key));
}

function takeLeading(text: string, phrase: Phrase, words: Words<Meaning>, limit: number, depth = 0): Phrase {
  const before = text.slice(limit, phrase.start).trimEnd();
  const fits = (word: string): boolean => before.endsWith(word) && !splitsWord(before, before.length - word.length);
  const found = depth < MAX_AFFIXES && findLongest(words, phrase.meaning, fits);
  if (!found) return phrase;
  const start = limit + before.length - found.word.length;
  return takeLeading(text, { ...phrase, start, meaning: found.meaning }, words, limit, depth + 1);
}

/** Korean particles pile up ("초쯤에는"), so only the last of them has to end the word. */
function takeTrailing(text: string, phrase: Phrase, words: Words<Meaning>, depth = 0): Phrase {
  const start = text.length - text.slice(phrase.end).trimStart().length;
  const found = depth < MAX_AFFIXES && findLongest(words, phrase.meaning, (word) => text.startsWith(word, start));
  if (!found) return phrase;
  const longer = takeTrailing(
    text,
    { ...phrase, end: start + found.word.length, meaning: found.meaning },
    words,
    depth + 1,
  );
  return splitsWord(text, longer.end) ? phrase : longer;
}

function findLongest(
  words: Words<Meaning>,
  meaning: Meaning,
  fits: (word: string) => boolean,
): { word: string; meaning: Meaning } | undefined {
  let longest: { word: string; meaning: Meaning } | undefined;
  for (const [spellings, added] of Object.entries(words)) {
    for (const word of spellings.split("|")) {
      if (word.length > (longest?.word.length ?? 0) && fits(word) && !repeats(meaning, added)) {
        longest = { word, meaning: { ...meaning, ...added } };
      }
    }
  }
  return longest;
}

function splitsWord(text: string, index: number): boolean {
  const pair = [text.charAt(index - 1), text.charAt(index)];
  return (
    pair.every((letter) => letter >= "a" && letter <= "z") || pair.every((letter) => letter >= "가" && letter <= "힣")
  );
}
