import * as say from "../vocabulary.ts";
import { FIELD_RULE, NUMBER, readHanNumber } from "./han.ts";

const WEEK = "周|週|星期|礼拜|禮拜";
const UNITS: say.Words<say.Unit> = {
  "分钟|分鐘": "minute",
  "小时|小時": "hour",
  天: "day",
  [WEEK]: "week",
  月: "month",
  季度: "quarter",
  年: "year",
};
const OFFSETS: say.Words<number> = { "这|這|本": 0, 上: -1, 上上: -2 };
const COUNT = `${NUMBER} ?[个個]?(${say.listWords(UNITS)})`;
// "上周一共" is "last week, in all", and no Monday.
const WEEKDAY = "(一(?![共直起些下个個])|[二三四五六日天末])";

export function describeChinese(): say.Language {
  return {
    rules: [
      say.matchWords(
        {
          今天: say.TODAY,
          昨天: say.YESTERDAY,
          前天: say.TWO_DAYS_AGO,
          今早: { ...say.TODAY, ...say.MORNING },
          昨晚: say.LAST_NIGHT,
          今年: { unit: "year", offset: 0 },
          去年: { unit: "year", offset: -1 },
          前年: { unit: "year", offset: -2 },
          最近: say.RECENTLY,
          "下周|下週": say.UNRELATED,
          "前几天|前幾天|前两天|前兩天": say.THE_OTHER_DAY,
          "春天|春季": say.SPRING,
          "夏天|夏季": say.SUMMER,
          "秋天|秋季": say.AUTUMN,
          "冬天|冬季": say.WINTER,
        },
        "",
      ),
      [
        new RegExp(`(${say.listWords(OFFSETS)})一?[个個]?(?:(${WEEK})(?!期)${WEEKDAY}?|(月|季度))`, "g"),
        (which, week, weekday, unit) => ({
          unit: say.lookUp(UNITS, week || unit),
          offset: say.lookUp(OFFSETS, which),
          ...(weekday && readWeekday(weekday)),
        }),
      ],
      [
        new RegExp(`${COUNT}[以之]?前`, "g"),
        (count, unit) =>
          count.length === 4 ? undefined : say.countUnits("ago", readHanNumber(count), say.lookUp(UNITS, unit)),
      ],
      [
        new RegExp(`(?:过去|過去|最近|近|这|這|前)${COUNT}`, "g"),
        (count, unit) => say.countUnits("within", readHanNumber(count), say.lookUp(UNITS, unit)),
      ],
      [new RegExp(`(?:${WEEK})${WEEKDAY}`, "g"), readWeekday],
      [/第([一二三四1-4])季度?/g, (quarter) => say.nameQuarter(readHanNumber(quarter))],
      FIELD_RULE,
    ],
    glue: "的",
    through: "到|至|和",
    leading: {
      在: say.IN,
      "从|從|自从|自從": say.SINCE,
      "大概|大约|大約": say.AROUND,
      "每|每个|每個|下个|下個": say.UNRELATED,
    },
    trailing: {
      "的|的时候|的時候|期间|期間|之间|之間": say.FILLER,
      "左右|前后|前後": say.AROUND,
      "以来|以來": say.SINCE,
      "以后|以後|之后|之後": say.AFTER,
      "以前|之前": say.BEFORE,
      "初|上旬": say.EARLY,
      "中|中旬": say.MID,
      "底|末|下旬": say.LATE,
      "早上|上午": say.MORNING,
      下午: say.AFTERNOON,
      晚上: say.NIGHT,
    },
  };
}

function readWeekday(name: string): say.Meaning {
  return name === "末" ? say.WEEKEND : { weekday: "日天".includes(name) ? 7 : readHanNumber(name) };
}
