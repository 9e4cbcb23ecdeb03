import { ALL_TIME, DAY, HOUR, localMidnight, MINUTE, type Period } from "../../system/time.ts";
import { addUnits, findCycle, findPeriod, isOnClock, spanDays } from "./calendar.ts";
import type { Phrase } from "./phrases.ts";
import { FEW, type Language, type Meaning, type Unit } from "./vocabulary.ts";

/** A phrase, or a range of two: then `meaning` is where it begins and `last` where it ends. */
export interface Mention extends Phrase {
  last?: Meaning;
}

const DASHES = ["-", "–", "—", "~", "〜", "～", ".."];
// Nobody who says "two weeks ago" has counted the days.
const DAYS_AROUND_AGO: Partial<Record<Unit, number>> = { week: 4, month: 16, quarter: 45, year: 183 };
const DAYS_AROUND_VAGUE = { least: 3, most: 60 };

export function joinRanges(text: string, phrases: Phrase[], { through }: Language): Mention[] {
  const mentions: Mention[] = [];
  for (const phrase of phrases) {
    const first = mentions.at(-1);
    const gap = text.slice(first?.end, phrase.start).trim();
    const isLinked = gap
      ? [...DASHES, ...through.split("|")].includes(gap)
      : first?.meaning.relation === "since" || phrase.meaning.relation === "until";
    if (first && !first.last && isLinked) Object.assign(first, { end: phrase.end, last: phrase.meaning });
    else mentions.push({ ...phrase });
  }
  return mentions;
}

/** Just what the words name. */
export function placeExactly({ meaning, last }: Mention, now: number): Period | undefined {
  if (last) return placeRange(meaning, last, now);
  const period = findPeriod(meaning, now);
  return period && applyRelation(period, meaning, now);
}

/** With the room that someone's memory needs. */
export function placeLoosely(mention: Mention, now: number): Period | undefined {
  const period = placeExactly(mention, now);
  const { unit, ago, within, relation, vague, month, weekday, offset, clock } = mention.meaning;
  if (!period || mention.last || relation || within || ago === FEW) return period;
  if (isOnClock(unit)) return { from: period.from - HOUR, to: period.to + HOUR };
  // A named day is never widened: in "the bug that I worked around yesterday", nobody is unsure.
  if (unit === "day" && offset !== undefined && clock === undefined) return period;
  const whole = period.to - period.from < MINUTE ? spanDays(period.from) : period;
  const half = Math.round((whole.to - whole.from) / DAY / 2);
  const days = Math.max(
    (ago && unit && !month && !weekday && DAYS_AROUND_AGO[unit]) || 0,
    vague ? Math.min(Math.max(half, DAYS_AROUND_VAGUE.least), DAYS_AROUND_VAGUE.most) : 0,
  );
  return days ? { from: localMidnight(whole.from, -days), to: localMidnight(whole.to, days) } : whole;
}

/** An end that leaves its year, month or week open takes it from the other end. */
function placeRange(first: Meaning, last: Meaning, now: number): Period | undefined {
  let opening = findPeriod(first, now);
  let closing = findPeriod(last, now);
  if (!opening || !closing) return undefined;
  const cycle = findCycle(last);
  if (cycle && (cycle !== "week" || first.weekday)) closing = findPeriod(last, addUnits(opening.from, cycle, 1) - 1);
  else if (findCycle(first) && (last.month || opening.from >= closing.to)) opening = findPeriod(first, closing.to - 1);
  if (!opening || !closing) return undefined;
  return { from: Math.min(opening.from, closing.from), to: Math.max(opening.to, closing.to) };
}

function applyRelation(period: Period, { relation }: Meaning, now: number): Period {
  if (!relation) return period;
  if (relation === "before") return { from: ALL_TIME.from, to: period.from };
  if (relation === "until") return { from: ALL_TIME.from, to: period.to };
  const from = relation === "since" ? period.from : period.to;
  return { from, to: localMidnight(Math.max(from, now), 1) };
}
