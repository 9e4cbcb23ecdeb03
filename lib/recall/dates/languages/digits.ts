import { HOUR, MINUTE, SECOND } from "../../../system/time.ts";
import { countUnits, lookUp, type Meaning, type Rule, type Unit, type Words } from "../vocabulary.ts";

const UNITS: Words<Unit> = { min: "minute", h: "hour", d: "day", w: "week", mo: "month", y: "year" };

/** What all languages share. With dots a date looks like a version, so it is doubtful. */
export const DIGIT_RULES: Rule[] = [
  [
    /\b(?<!version )((?:19|20)\d\d)(?:([-/]|\. ?(?=\d+\.))(\d\d?)(?:\2(\d\d?))?)?(?!\d| ?(?:ms|px|[kmg]b|lines|rows|files|tokens|bytes)\b)(?:t(?=\d))?/g,
    (year, separator, month, day) => ({
      year: Number(year),
      ...(month && { month: Number(month) }),
      ...(day && { day: Number(day) }),
      doubtful: separator === "" || separator === ".",
    }),
  ],
  [/\b(\d\d?)([-/.])(\d\d?)\2((?:19|20)\d\d)\b/g, readYearLast],
  [/(?<![\d:])([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?: ?([ap]m|z|utc|[-+]\d\d:?\d\d)\b)?/g, readClock],
];

/** Clear as the value of a flag, but not inside a question. */
export const SHORTHAND_RULES: Rule[] = [
  [/^now$/g, () => ({ unit: "minute", offset: 0 })],
  [
    /^((?:19|20)\d\d)(\d\d)(\d\d)$/g,
    (year, month, day) => ({ year: Number(year), month: Number(month), day: Number(day) }),
  ],
  [
    /^(\d{1,4}) ?(min|h|d|w|mo|y)(?:utes?|ours?|ays?|eeks?|nths?|ears?)?$/g,
    (count, unit) => countUnits("within", Number(count), lookUp(UNITS, unit)),
  ],
];

/** With dots the day comes first everywhere. With slashes it depends on the country. */
function readYearLast(first: string, separator: string, second: string, year: string): Meaning {
  const [one, other] = [Number(first), Number(second)];
  if (separator === "." || one > 12) return { year: Number(year), month: other, day: one, doubtful: separator === "." };
  return { year: Number(year), month: one, day: other, ambiguous: other <= 12 && one !== other && one * other > 0 };
}

function readClock(hour: string, minute: string, second: string, suffix: string): Meaning {
  const hours = suffix.endsWith("m") ? (Number(hour) % 12) + (suffix === "pm" ? 12 : 0) : Number(hour);
  const clock = hours * HOUR + Number(minute) * MINUTE + Math.round(Number(second) * SECOND);
  if (suffix === "" || suffix.endsWith("m")) return { clock };
  if (suffix === "z" || suffix === "utc") return { clock, zone: 0 };
  const east = Number(suffix.slice(1, 3)) * 60 + Number(suffix.slice(-2));
  return { clock, zone: suffix.startsWith("-") ? -east : east };
}
