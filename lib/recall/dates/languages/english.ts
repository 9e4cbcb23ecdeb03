import * as say from "../vocabulary.ts";

const MONTHS = [
  "january|jan",
  "february|feb",
  "march|mar",
  "april|apr",
  "may",
  "june|jun",
  "july|jul",
  "august|aug",
  "september|sept|sep",
  "october|oct",
  "november|nov",
  "december|dec",
];
const WEEKDAYS = [
  "monday|mon",
  "tuesday|tues|tue",
  "wednesday|wed",
  "thursday|thurs|thur|thu",
  "friday|fri",
  "saturday|sat",
  "sunday|sun",
];
const NUMBERS = "one|a|an two three four five six seven eight nine ten eleven twelve".split(" ");
const ORDINALS = ["first|1st", "second|2nd", "third|3rd", "fourth|4th"];
const UNITS: say.Words<say.Unit> = {
  "minute|min": "minute",
  hour: "hour",
  day: "day",
  week: "week",
  month: "month",
  quarter: "quarter",
  year: "year",
};
const SEASONS: say.Words<say.Meaning> = {
  spring: say.SPRING,
  summer: say.SUMMER,
  "autumn|fall": say.AUTUMN,
  winter: say.WINTER,
};
const UNIT = "(minute|min|hour|day|week|month|quarter|year)";
const MONTH = "((?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)";
const DAYS = "(\\d\\d?)(st|nd|rd|th)?(?:(?: ?[-–] ?| to | and )(\\d\\d?)(?:st|nd|rd|th)?)?";

export function describeEnglish(): say.Language {
  return {
    rules: [
      say.matchWords({
        today: say.TODAY,
        yesterday: say.YESTERDAY,
        "day before yesterday": say.TWO_DAYS_AGO,
        tomorrow: { unit: "day", offset: 1 },
        "this morning": { ...say.TODAY, ...say.MORNING },
        "this afternoon": { ...say.TODAY, ...say.AFTERNOON },
        "this evening|tonight": { ...say.TODAY, ...say.EVENING },
        "last night": say.LAST_NIGHT,
        "week before last": { unit: "week", offset: -2 },
        "this weekend": say.WEEKEND,
        weekend: { ...say.WEEKEND, doubtful: true },
        "recently|lately": say.RECENTLY,
        "the other day": say.THE_OTHER_DAY,
        "the other week": { unit: "week", ago: say.FEW },
        "a while ago|a while back|some time ago": say.A_WHILE_AGO,
        "least recently|most recently|how recently": say.UNRELATED,
      }),
      [
        /\b(this )?(spring(?! (?:boot|data|framework|mvc|security))|summer|autumn|fall(?![ -](?:back|through|under|into))|winter)\b/g,
        (current, name) => ({ ...say.lookUp(SEASONS, name), doubtful: !current }),
      ],
      [new RegExp(`\\b(this|last|previous|past|the last) ${UNIT}\\b(?! of)`, "g"), readUnit],
      [new RegExp(`\\b(?:(last|past|previous) )?(?:a )?(\\w+)(?: of)? ${UNIT}s?\\b( ago| back)?`, "g"), readCount],
      [
        new RegExp(
          `\\b(?:${DAYS}(?: of |[ -]))?${MONTH}\\b(?:\\.? (?:the )?${DAYS}\\b(?!:|\\.\\d))?(?:-(\\d{4}))?`,
          "g",
        ),
        readDate,
      ],
      [/\b((?:mon|tue|wed|thu|fri)[a-z]*|saturday|sunday|(?<!the )(?:sat|sun)(?! [a-z]))\b/g, readWeekday],
      [
        /\bq([1-4])\b|\b(\w+) quarter\b|\bthe (\d\d?)(?:st|nd|rd|th)\b(?! (?!of (?:last|this)|i |we |in |to |and )\w)/g,
        readOrdinal,
      ],
    ],
    glue: "of|on|in|at|the|, the",
    through: "to|and|or|through|thru",
    leading: {
      "in|during|back in|sometime in|some time in|between|over the|at the|from": say.IN,
      "on|on the": { tellsDay: true },
      "at|the|this|of|for|over|within|earlier|back|sometime": say.FILLER,
      "last|this past|past|previous": say.LAST,
      "around|roughly|circa": say.AROUND,
      since: say.SINCE,
      after: say.AFTER,
      "before|prior to": say.BEFORE,
      "until|till|up to|up until": say.UNTIL,
      "early|early in|early-|start of|beginning of|first week of": say.EARLY,
      "mid|mid-|middle of": say.MID,
      "late|late in|late-|end of|last week of": say.LATE,
      "week of": say.WEEK_OF,
      "morning of": say.MORNING,
      "afternoon of": say.AFTERNOON,
      "evening of": say.EVENING,
      "night of": say.NIGHT,
      "every|each|next": say.UNRELATED,
    },
    trailing: {
      "'s": say.FILLER,
      morning: say.MORNING,
      afternoon: say.AFTERNOON,
      evening: say.EVENING,
      night: say.NIGHT,
      "or so|ish|-ish": say.AROUND,
    },
  };
}

function readUnit(which: string, name: string): say.Meaning | undefined {
  const unit = say.lookUp(UNITS, name);
  if (unit === "minute" || (unit === "day" && which !== "past")) return undefined;
  if (unit === "hour" || which === "past" || which === "the last") return { unit, within: 1 };
  return { unit, offset: which === "this" ? 0 : -1 };
}

function readCount(last: string, number: string, unit: string, ago: string): say.Meaning | undefined {
  if (!last && !ago) return undefined;
  const count = ["few", "couple", "several", "some"].includes(number) ? say.FEW : say.readNumber(NUMBERS, number);
  return say.countUnits(last ? "within" : "ago", count, say.lookUp(UNITS, unit));
}

function readDate(...groups: string[]): say.Meaning | undefined {
  const [dayBefore, ordinal, lastBefore, name = "", dayAfter, , lastAfter, year] = groups;
  const month = say.readNumber(MONTHS, name);
  if (!month) return undefined;
  if (!dayBefore && !dayAfter) return { month, doubtful: name.length < 5 || name === "march" };
  const day = Number(dayBefore || dayAfter);
  const days = Math.max(1, Number(lastBefore || lastAfter) - day + 1);
  return { month, day, days, ...(year && { year: Number(year) }), doubtful: name === "may" && !dayAfter && !ordinal };
}

function readWeekday(name: string): say.Meaning | undefined {
  const weekday = say.readNumber(WEEKDAYS, name);
  return weekday ? { weekday, doubtful: !name.endsWith("day") } : undefined;
}

function readOrdinal(digit: string, ordinal: string, day: string): say.Meaning | undefined {
  if (day) return { day: Number(day), doubtful: true };
  const quarter = say.readNumber(ORDINALS, digit || ordinal);
  return quarter && quarter <= 4 ? { ...say.nameQuarter(quarter), doubtful: Boolean(digit) } : undefined;
}
