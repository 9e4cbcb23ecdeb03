import * as say from "../vocabulary.ts";
import { FIELD_RULE, NUMBER, readHanNumber } from "./han.ts";

const UNITS: say.Words<say.Unit> = {
  分: "minute",
  時間: "hour",
  "日|日間": "day",
  "週|週間": "week",
  "か月|ヶ月|ヵ月|カ月|ケ月": "month",
  "年|年間": "year",
};
const OFFSETS: say.Words<number> = { 今: 0, "先|去|昨": -1, "先々|一昨": -2 };
const COUNT = `${NUMBER}(${say.listWords(UNITS)})`;

export function describeJapanese(): say.Language {
  return {
    rules: [
      say.matchWords(
        {
          本日: say.TODAY,
          きのう: say.YESTERDAY,
          おととい: say.TWO_DAYS_AGO,
          今朝: { ...say.TODAY, ...say.MORNING },
          "昨夜|昨晩": say.LAST_NIGHT,
          先週末: { ...say.WEEKEND, over: true },
          週末: { ...say.WEEKEND, doubtful: true },
          最近: say.RECENTLY,
          "先日|この間": say.THE_OTHER_DAY,
          春: say.SPRING,
          夏: say.SUMMER,
          秋: say.AUTUMN,
          冬: say.WINTER,
        },
        "",
      ),
      [
        new RegExp(`(${say.listWords(OFFSETS)})([日週月年])`, "g"),
        (which, unit) => ({
          unit: unit === "月" ? "month" : say.lookUp(UNITS, unit),
          offset: say.lookUp(OFFSETS, which),
        }),
      ],
      [
        new RegExp(`${COUNT}(?:ほど|くらい|ぐらい)?前`, "g"),
        (count, unit) => say.countUnits("ago", readHanNumber(count), say.lookUp(UNITS, unit)),
      ],
      [
        new RegExp(`(?:過去|ここ|この|直近|最近)${COUNT}`, "g"),
        (count, unit) => say.countUnits("within", readHanNumber(count), say.lookUp(UNITS, unit)),
      ],
      [/([月火水木金土日])曜日?/g, (name) => ({ weekday: "月火水木金土日".indexOf(name) + 1 })],
      FIELD_RULE,
    ],
    glue: "の",
    through: "と",
    leading: { "この前の|前の": say.LAST, "毎週|毎月|毎年|来週|来週の|次の": say.UNRELATED },
    trailing: {
      "に|中|の間": say.IN,
      "の|は|で": say.FILLER,
      "ごろ|頃|あたり|くらい|ぐらい": say.AROUND,
      "から|以降|以来": say.SINCE,
      "以前|より前": say.BEFORE,
      まで: say.UNTIL,
      "初め|初旬|上旬|初頭|頭": say.EARLY,
      "中旬|半ば": say.MID,
      "末|下旬|終わり": say.LATE,
      "朝|午前": say.MORNING,
      午後: say.AFTERNOON,
      夕方: say.EVENING,
      夜: say.NIGHT,
    },
  };
}
