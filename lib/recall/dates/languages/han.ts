import * as say from "../vocabulary.ts";

// What Japanese and Chinese write alike.

const DIGITS = "一二三四五六七八九";

export const NUMBER = `(\\d{1,4}|[${DIGITS}十两兩]{1,3}|[数數几幾何])`;

/** 2026年, 3月, 三月, 5日, 5号. "一日" is more often a length than a date, and so is doubtful. */
export const FIELD_RULE: say.Rule = [
  new RegExp(`(?<!\\d)${NUMBER} ?(年|月份?|[日号號](?![間间]))`, "g"),
  (number, field) => {
    const value = readHanNumber(number);
    if (value === say.FEW) return undefined;
    if (field === "年") return number.length === 4 ? { year: value } : undefined;
    return field.startsWith("月") ? { month: value } : { day: value, doubtful: true };
  },
];

export function readHanNumber(number: string): number {
  if ("数數几幾何".includes(number)) return say.FEW;
  if ("两兩".includes(number)) return 2;
  const [tens = "", ones] = number.split("十");
  if (ones === undefined) return Number(number) || readDigit(number);
  return (readDigit(tens) || 1) * 10 + readDigit(ones);
}

function readDigit(digit: string): number {
  return digit.length === 1 ? DIGITS.indexOf(digit) + 1 : 0;
}
