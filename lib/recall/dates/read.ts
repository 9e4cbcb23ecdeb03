import { formatDate, type Period } from "../../system/time.ts";
import type { TimeHint } from "../dates.ts";
import { findCycle } from "./calendar.ts";
import type { LanguageName } from "./cues.ts";
import { describeChinese } from "./languages/chinese.ts";
import { DIGIT_RULES, SHORTHAND_RULES } from "./languages/digits.ts";
import { describeEnglish } from "./languages/english.ts";
import { describeGerman } from "./languages/german.ts";
import { describeJapanese } from "./languages/japanese.ts";
import { describeKorean } from "./languages/korean.ts";
import { describeSpanish } from "./languages/spanish.ts";
import { joinRanges, type Mention, placeExactly, placeLoosely } from "./mentions.ts";
import { findPhrases } from "./phrases.ts";
import { FEW, type Language, type Meaning, type Rule } from "./vocabulary.ts";

// Functions, so that only the tables that a text needs are built.
const LANGUAGES: Record<LanguageName, () => Language> = {
  english: describeEnglish,
  spanish: describeSpanish,
  german: describeGerman,
  korean: describeKorean,
  japanese: describeJapanese,
  chinese: describeChinese,
};
// A smaller number is more often a size or a count than a year.
const FIRST_BARE_YEAR = 2010;
const MAX_PHRASE_LENGTH = 200;

/** The period that all of the text names, or else what is wrong with the text. */
export function readWholeText(folded: string, now: number): Period | string {
  for (const describe of folded.length > MAX_PHRASE_LENGTH ? [] : Object.values(LANGUAGES)) {
    const [mention] = findMentions(folded, describe(), SHORTHAND_RULES);
    if (mention?.start !== 0 || mention.end < folded.length || !namesTime(mention.meaning)) continue;
    if (mention.meaning.ambiguous) return describeBothReadings(mention.meaning);
    return placeExactly(mention, now) ?? "is not in the calendar";
  }
  return 'is none. Write it like 2027-01-02, "last Tuesday" or "3 days ago"';
}

export function readHint(text: string, folded: string, languages: LanguageName[], now: number): TimeHint | undefined {
  // What is quoted is searched for, word for word.
  const open = folded.replace(/"[^"]*"|`[^`]*`|“[^”]*”/g, (quoted) => "\0".repeat(quoted.length));
  const mentions = languages
    .flatMap((name) => findMentions(open, LANGUAGES[name](), []))
    .filter((mention) => standsAlone(open, mention) && isCredible(text, mention, now))
    .sort((one, other) => other.end - other.start - (one.end - one.start));
  for (const mention of mentions) {
    const period = placeLoosely(mention, now);
    if (period) return { ...period, ...describeMention(text, mention) };
  }
  return undefined;
}

function findMentions(folded: string, language: Language, moreRules: Rule[]): Mention[] {
  const rules = [...language.rules, ...(/\d/.test(folded) ? [...DIGIT_RULES, ...moreRules] : [])];
  return joinRanges(folded, findPhrases(folded, language, rules), language);
}

function namesTime({ unit, year, month, day, weekday, unrelated }: Meaning): boolean {
  return !unrelated && [unit, year, month, day, weekday].some((field) => field !== undefined);
}

/** Not a piece of a path, a version or an identifier. */
function standsAlone(folded: string, { start, end }: Mention): boolean {
  const before = folded.slice(Math.max(0, start - 2), start + 1);
  const after = folded.slice(end - 1, end + 2);
  return !/(?:[\w/\\#@$=.-]|\w:)\w$/.test(before) && !/^\w(?:[\w/\\(=%]|[.:-]\w)/.test(after);
}

function isCredible(text: string, { start, end, meaning, last }: Mention, now: number): boolean {
  const { year, month, day, weekday, offset = 0, ambiguous, doubtful, telling, tellsDay } = meaning;
  if (!namesTime(meaning) || ambiguous || last?.ambiguous || offset > 0) return false;
  if (year && month === undefined && (year < FIRST_BARE_YEAR || year > new Date(now).getFullYear())) return false;
  if (!doubtful || telling || (tellsDay && (day || weekday)) || (month && last?.month)) return true;
  // The capital tells "3 May" from "test 3 may fail".
  return Boolean(day) && text.slice(start, end).includes("M");
}

function describeMention(text: string, { start, end, meaning, last }: Mention): Omit<TimeHint, keyof Period> {
  const ends = last ? [meaning, last] : [meaning];
  const before = text.slice(0, start).trimEnd();
  const after = text.slice(end).replace(/^[\s,、，]+/, "");
  return {
    rest: `${before}${"?.!".includes(after.charAt(0)) ? "" : " "}${after}`.trim(),
    phrase: text.slice(start, end),
    yearless: ends.every(findCycle) && ends.some(({ month }) => month),
    vague: ends.some(({ vague, ago, within }) => vague || ago === FEW || within === FEW),
  };
}

function describeBothReadings({ year = 0, month = 0, day = 0 }: Meaning): string {
  const [one, other] = [Date.UTC(year, month - 1, day), Date.UTC(year, day - 1, month)].map((time) =>
    formatDate(time, 0),
  );
  return `could be ${one} or ${other}. Write the one you mean`;
}
