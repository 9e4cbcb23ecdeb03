import { UsageError } from "../system/errors.ts";
import type { Period } from "../system/time.ts";
import { findCuedLanguages, foldText } from "./dates/cues.ts";

export interface TimeHint extends Period {
  /** The question without the phrase. */
  rest: string;
  /** As it was written, with its preposition or particle. */
  phrase: string;
  /** A month or a date had no year, so this is the latest such period that has begun. */
  yearless: boolean;
  /** The asker is unsure ("a few weeks ago", "around March"), and the period is wide to match. */
  vague: boolean;
}

/** The whole period that a date, or a phrase such as "last week", names. `origin` is the flag or argument it came from. */
export async function readPeriod(text: string, origin: string, now: number = Date.now()): Promise<Period> {
  const { readWholeText } = await import("./dates/read.ts");
  const period = readWholeText(foldText(text).trim().replace(/\s+/g, " "), now);
  if (typeof period === "string") throw new UsageError(`${origin} must be a date, but "${text}" ${period}.`);
  return period;
}

/** The time that a question speaks of. Of several, the one that is spelt out at most length. */
export async function findTimeHint(text: string, now: number = Date.now()): Promise<TimeHint | undefined> {
  const folded = foldText(text);
  const languages = findCuedLanguages(folded);
  if (languages.length === 0) return undefined;
  const { readHint } = await import("./dates/read.ts");
  return readHint(text, folded, languages, now);
}
