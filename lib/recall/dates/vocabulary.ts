export type Unit = "minute" | "hour" | "day" | "week" | "month" | "quarter" | "year";

/** What words say about a time, in any language. Neighbours add up: "last week" and "Tuesday", "작년" and "3월". */
export interface Meaning {
  /** With `offset`, a unit of the calendar: -1 week is last week. With `ago` or `within`, what is counted. */
  unit?: Unit;
  offset?: number;
  ago?: number;
  within?: number;
  year?: number;
  /** 1 is January. A season or a quarter lasts several `months`. */
  month?: number;
  months?: number;
  day?: number;
  /** 1 is Monday. A weekend, or "May 3–5", lasts several `days`. */
  weekday?: number;
  days?: number;
  /** "Last Tuesday" is over, while "Tuesday" may be today. */
  over?: boolean;
  part?: "early" | "mid" | "late";
  hours?: [from: number, to: number];
  /** Milliseconds after midnight, on the local clock or one that is `zone` minutes east of UTC. */
  clock?: number;
  zone?: number;
  wholeWeek?: boolean;
  relation?: "since" | "after" | "before" | "until";
  vague?: boolean;
  /** The words often mean something else ("may", "2024"), so they count only beside a telling word. */
  doubtful?: boolean;
  telling?: boolean;
  /** Telling only beside a day: "on 3 may", but not "what I worked on may be lost". */
  tellsDay?: boolean;
  /** The words are about no time in the past: "every Monday", "least recently used". */
  unrelated?: boolean;
  /** Day and month could be the other way round. */
  ambiguous?: boolean;
}

/** A pattern for folded text, and what its groups mean. */
export type Rule = [pattern: RegExp, read: (...groups: string[]) => Meaning | undefined];

/** Words with one meaning are joined by `|`. */
export type Words<Value> = Record<string, Value>;

export interface Language {
  rules: Rule[];
  /** What may stand between two matches that name one time, beside a space or a comma. */
  glue: string;
  /** What stands between the two ends of a range, beside a dash. */
  through: string;
  /** Words that belong to a phrase when they stand in front of it, and behind it. */
  leading: Words<Meaning>;
  trailing: Words<Meaning>;
}

/** The count of "a few". */
export const FEW = Number.POSITIVE_INFINITY;

/** Many more years would lead outside the range of `Date`. */
const MAX_COUNT = 99_999;

export const FILLER: Meaning = {};
export const IN: Meaning = { telling: true };
export const AROUND: Meaning = { vague: true, telling: true };
export const UNRELATED: Meaning = { unrelated: true };
export const SINCE: Meaning = { relation: "since", telling: true };
export const AFTER: Meaning = { relation: "after", telling: true };
export const BEFORE: Meaning = { relation: "before", telling: true };
export const UNTIL: Meaning = { relation: "until", telling: true };
export const EARLY: Meaning = { part: "early", telling: true };
export const MID: Meaning = { part: "mid", telling: true };
export const LATE: Meaning = { part: "late", telling: true };
export const LAST: Meaning = { over: true, telling: true };
export const WEEK_OF: Meaning = { wholeWeek: true, telling: true };

export const MORNING: Meaning = { hours: [0, 12] };
export const AFTERNOON: Meaning = { hours: [12, 18] };
export const EVENING: Meaning = { hours: [17, 24] };
export const NIGHT: Meaning = { hours: [18, 30] };

export const TODAY: Meaning = { unit: "day", offset: 0 };
export const YESTERDAY: Meaning = { unit: "day", offset: -1 };
export const TWO_DAYS_AGO: Meaning = { unit: "day", offset: -2 };
export const LAST_NIGHT: Meaning = { ...YESTERDAY, ...NIGHT };
export const WEEKEND: Meaning = { weekday: 6, days: 2 };
export const RECENTLY: Meaning = { unit: "week", within: 3, vague: true };
export const THE_OTHER_DAY: Meaning = { unit: "day", within: 10, vague: true };
export const A_WHILE_AGO: Meaning = { unit: "month", within: 6, vague: true };

// The seasons of the northern hemisphere.
export const SPRING: Meaning = { month: 3, months: 3, doubtful: true };
export const SUMMER: Meaning = { month: 6, months: 3, doubtful: true };
export const AUTUMN: Meaning = { month: 9, months: 3, doubtful: true };
export const WINTER: Meaning = { month: 12, months: 3, doubtful: true };

export function nameQuarter(quarter: number): Meaning {
  return { month: quarter * 3 - 2, months: 3 };
}

/** A rule for words that need no pattern. */
export function matchWords(words: Words<Meaning>, boundary = "\\b"): Rule {
  return [new RegExp(`${boundary}(${listWords(words)})${boundary}`, "g"), (word) => lookUp(words, word)];
}

/** The words as alternatives of a pattern, the longest first. */
export function listWords(words: Words<unknown>): string {
  return Object.keys(words)
    .join("|")
    .split("|")
    .sort((one, other) => other.length - one.length)
    .join("|");
}

export function lookUp<Value>(words: Words<Value>, word: string): Value | undefined {
  const key = Object.keys(words).find((spellings) => isAmong(spellings, word));
  return key === undefined ? undefined : words[key];
}

/** The place, from 1, of a word among names in order, or the value of its digits. */
export function readNumber(names: string[], word: string): number | undefined {
  return names.findIndex((spellings) => isAmong(spellings, word)) + 1 || Number(word) || undefined;
}

/** "3 days ago" or "within 3 days", if both words were understood. */
export function countUnits(kind: "ago" | "within", count?: number, unit?: Unit): Meaning | undefined {
  return unit && count && (count <= MAX_COUNT || count === FEW) ? { unit, [kind]: count } : undefined;
}

function isAmong(spellings: string, word: string): boolean {
  return `|${spellings}|`.includes(`|${word}|`);
}
