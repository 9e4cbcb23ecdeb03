import * as say from "../vocabulary.ts";

const NUMBERS = ["한|일", "두|이", "세|석|삼", "네|넉|사", "다섯|오", "여섯", "일곱", "여덟", "아홉", "열"];
const DAY_COUNTS: say.Words<number> = {
  하루: 1,
  이틀: 2,
  사흘: 3,
  나흘: 4,
  닷새: 5,
  열흘: 10,
  보름: 15,
  며칠: say.FEW,
};
const UNITS: say.Words<say.Unit> = {
  분: "minute",
  시간: "hour",
  일: "day",
  "주|주일": "week",
  "달|개월": "month",
  분기: "quarter",
  "년|해": "year",
};
const OFFSETS: say.Words<number> = { "이번|요번": 0, "지난|저번": -1, "지지난|저저번": -2 };
const START = "(?<![가-힣\\d])";
// A word ends here or takes a particle: "지난 주에" is a time and "지난 주문" is not.
const END = "(?=[^가-힣]|$|[에의엔은는도만쯤경초중말동간부까월화수목금토일])";
const COUNT = `(?:(\\d{1,4}|몇|${NUMBERS.join("|")}) ?(${say.listWords(UNITS)})|(${say.listWords(DAY_COUNTS)}))`;

export function describeKorean(): say.Language {
  return {
    rules: [
      say.matchWords(
        {
          오늘: say.TODAY,
          "어제|어저께": say.YESTERDAY,
          "그저께|그제": say.TWO_DAYS_AGO,
          "그제야|그제서야|오늘날": say.UNRELATED,
          "엊그제|엊그저께|얼마 전|얼마전": say.THE_OTHER_DAY,
          "어젯밤|지난밤|지난 밤": say.LAST_NIGHT,
          "올해|금년": { unit: "year", offset: 0 },
          작년: { unit: "year", offset: -1 },
          재작년: { unit: "year", offset: -2 },
          "최근|요즘": say.RECENTLY,
          주말: { ...say.WEEKEND, doubtful: true },
          상반기: { month: 1, months: 6 },
          하반기: { month: 7, months: 6 },
          봄: say.SPRING,
          여름: say.SUMMER,
          가을: say.AUTUMN,
          겨울: say.WINTER,
        },
        "",
      ),
      [
        new RegExp(`(${say.listWords(OFFSETS)}) ?(주(?!말)|달|분기|해(?![가-힣]{2}))${END}`, "g"),
        (which, unit) => ({ unit: say.lookUp(UNITS, unit), offset: say.lookUp(OFFSETS, which) }),
      ],
      [new RegExp(`${START}(?:(지난|최근|요) ?)?${COUNT}(?: ?(?:쯤|정도)? ?(전)${END}| ?동안|간)?`, "g"), readCount],
      [/([월화수목금토일])요일/g, (name) => ({ weekday: "월화수목금토일".indexOf(name) + 1 })],
      [/(?<!\d)(\d{1,4}) ?(년도?(?![간치째]| ?동안| ?된)|월달?|일(?![가-힣]*[간치]| ?동안)|분기)/g, readField],
    ],
    glue: "의",
    through: "에서|와|과|이랑|랑",
    leading: {
      "지난|저번": say.LAST,
      "이번|올": say.IN,
      "약|대략|아마": say.AROUND,
      "매주|매달|매월|매년|다음|다음 주|다음주": say.UNRELATED,
    },
    trailing: {
      "에|엔|에는|중|중에|동안|사이|내내": say.IN,
      "의|은|는|도|만|가|을|를|날|자|에서": say.FILLER,
      "쯤|경|즈음|무렵|정도|께|인가|였나|이었나": say.AROUND,
      "부터|이후|이후로|이래": say.SINCE,
      "이전|전": say.BEFORE,
      까지: say.UNTIL,
      "초|초순|초반|상순|첫째 주|첫째주|첫 주": say.EARLY,
      "중순|중반": say.MID,
      "말|하순|후반|마지막 주": say.LATE,
      "아침|오전|새벽": say.MORNING,
      "오후|낮": say.AFTERNOON,
      저녁: say.EVENING,
      밤: say.NIGHT,
      마다: say.UNRELATED,
    },
  };
}

function readCount(last: string, number: string, unit: string, days: string, ago: string): say.Meaning | undefined {
  // "2023년 전" is before a year, and no count of years.
  if ((!last && !ago) || number.length === 4) return undefined;
  const kind = ago ? "ago" : "within";
  if (days) return say.countUnits(kind, say.lookUp(DAY_COUNTS, days), "day");
  return say.countUnits(kind, number === "몇" ? say.FEW : say.readNumber(NUMBERS, number), say.lookUp(UNITS, unit));
}

function readField(digits: string, field: string): say.Meaning | undefined {
  const number = Number(digits);
  if (field.startsWith("년")) return digits.length % 2 ? undefined : { year: number < 100 ? 2000 + number : number };
  if (field.startsWith("월")) return { month: number };
  return field === "일" ? { day: number, doubtful: true } : say.nameQuarter(number);
}
