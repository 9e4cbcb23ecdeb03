import * as say from "../vocabulary.ts";

const MONTHS = "januar februar marz|maerz april mai juni juli august september oktober november dezember".split(" ");
const WEEKDAYS = "montag dienstag mittwoch donnerstag freitag samstag sonntag".split(" ");
const NUMBERS = "einem|einer zwei drei vier funf sechs sieben acht neun zehn elf zwolf".split(" ");
const UNITS: say.Words<say.Unit> = {
  minute: "minute",
  stunde: "hour",
  tag: "day",
  woche: "week",
  monat: "month",
  quartal: "quarter",
  jahr: "year",
};
const UNIT = `(${say.listWords(UNITS)})(?:e?[ns]|e)?\\b`;
const OFFSETS: say.Words<number> = { dies: 0, "letzt|vergangen|vorig": -1, vorletzt: -2 };

export function describeGerman(): say.Language {
  return {
    rules: [
      say.matchWords({
        heute: say.TODAY,
        gestern: say.YESTERDAY,
        vorgestern: say.TWO_DAYS_AGO,
        "letzte nacht": say.LAST_NIGHT,
        wochenende: say.WEEKEND,
        "kurzlich|vor kurzem|in letzter zeit": say.RECENTLY,
        "neulich|letztens": say.THE_OTHER_DAY,
        "fruhling|fruhjahr": say.SPRING,
        sommer: say.SUMMER,
        herbst: say.AUTUMN,
        winter: say.WINTER,
      }),
      [
        new RegExp(`\\b(${say.listWords(OFFSETS)})e[mnrs]? (?!tag)${UNIT}`, "g"),
        (which, unit) => ({ unit: say.lookUp(UNITS, unit), offset: say.lookUp(OFFSETS, which) }),
      ],
      [new RegExp(`\\b(vor|letzten|vergangenen) (?:etwa |ein )?(?:(\\w+) )?${UNIT}`, "g"), readCount],
      [
        new RegExp(`\\b(?:(\\d\\d?)\\. ?)?(${MONTHS.join("|")})\\b`, "g"),
        (day, name) => ({ month: say.readNumber(MONTHS, name), ...(day ? { day: Number(day) } : { doubtful: true }) }),
      ],
      [new RegExp(`\\b(${WEEKDAYS.join("|")})\\b`, "g"), (name) => ({ weekday: say.readNumber(WEEKDAYS, name) })],
    ],
    glue: "am|den|, den|im",
    through: "und",
    leading: {
      "im|am|vom|von|zwischen|im jahr": say.IN,
      "in|der|den|dem|diesen": say.FILLER,
      "letzten|letzter|letztes|letztem|vergangenen|vergangenes": say.LAST,
      "etwa|ungefahr|um den": say.AROUND,
      "seit|ab": say.SINCE,
      nach: say.AFTER,
      vor: say.BEFORE,
      "bis|bis zum": say.UNTIL,
      anfang: say.EARLY,
      mitte: say.MID,
      ende: say.LATE,
      "woche vom": say.WEEK_OF,
      "jeden|nachsten": say.UNRELATED,
    },
    trailing: { "morgen|fruh|vormittag": say.MORNING, nachmittag: say.AFTERNOON, abend: say.EVENING, nacht: say.NIGHT },
  };
}

function readCount(word: string, number: string, unit: string): say.Meaning | undefined {
  const count = ["", "paar", "einigen", "wenigen"].includes(number) ? say.FEW : say.readNumber(NUMBERS, number);
  return say.countUnits(word === "vor" ? "ago" : "within", count, say.lookUp(UNITS, unit));
}
