import fc from "fast-check";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { findTimeHint, readPeriod } from "../../lib/recall/dates.ts";
import { UsageError } from "../../lib/system/errors.ts";
import { formatDate, formatMoment, HOUR } from "../../lib/system/time.ts";

// A Wednesday afternoon in Berlin.
const NOW = Date.parse("2027-01-13T15:00+01:00");

beforeEach(() => void vi.stubEnv("TZ", "Europe/Berlin"));
afterAll(() => void vi.unstubAllEnvs());

/** The first and the last day, or the hours of a part of a day. */
function show({ from, to }) {
  if (!formatMoment(from).endsWith("00:00") || !formatMoment(to).endsWith("00:00")) {
    if (from > 0) return `${formatMoment(from)} to ${formatMoment(to)}`;
  }
  return [...new Set([formatDate(from), formatDate(to - 1)])].join(" to ");
}

function table(text) {
  return text
    .trim()
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()));
}

describe("the value of a flag", () => {
  test.each([
    "2027-01-02",
    "2027/1/2",
    "2.1.2027",
    "2027.01.02",
    "20270102",
    "JAN 2nd",
    "02-Jan-2027",
    " January  2, 2027\r\n",
    "Sat, 2 Jan 2027",
    "2027년 1월 2일",
    "２０２７年１月２日",
    "2 de enero",
    "2. Januar 2027",
  ])("%j is 2 January", async (text) => {
    expect(show(await readPeriod(text, "--date", NOW))).toBe("2027-01-02");
  });

  test.each(
    table(`
    last week      | 2027-01-04 to 2027-01-10
    2027-01        | 2027-01-01 to 2027-01-31
    may            | 2026-05-01 to 2026-05-31
    early November | 2026-11-01 to 2026-11-10
    last 3 days    | 2027-01-10 to 2027-01-13
    3d             | 2027-01-10 to 2027-01-13
    2w             | 2026-12-30 to 2027-01-13
    a week ago     | 2027-01-06
    Wednesday      | 2027-01-13
    last Wednesday | 2027-01-06
    Feb 29         | 2024-02-29
    13/01/2027     | 2027-01-13
    01/13/2027     | 2027-01-13
  `),
  )("%s is %s", async (text, expected) => {
    expect(show(await readPeriod(text, "--since", NOW))).toBe(expected);
  });

  test.each(["2027-01-02T13:00:00.000Z", "2027-01-02T22:00+09:00", "2027-01-02T08:00:00-0500", "2027-01-02 14:00"])(
    "%s is an instant",
    async (text) => {
      const from = Date.parse("2027-01-02T13:00Z");
      expect(await readPeriod(text, "--since", NOW)).toEqual({ from, to: from + 1 });
    },
  );

  test.each([
    "",
    "soon",
    "2027-02-30",
    "2027-13",
    "2027-01-00",
    "Feb 30",
    "2027-01-02T25:00",
    "yesterday's bug",
    "14:00",
    "42",
    "99999999 years ago",
  ])("%j is refused", async (text) => {
    const refusal = await readPeriod(text, "--since", NOW).catch((error) => error);
    expect(refusal).toBeInstanceOf(UsageError);
    expect(refusal.message).toMatch(/^--since must be a date/);
  });

  test("a date that depends on the country is refused with both readings", async () => {
    await expect(readPeriod("01/02/2027", "--until", NOW)).rejects.toThrow("could be 2027-01-02 or 2027-02-01");
  });

  test.each([
    ["2026-03-30T00:30+02:00", 23],
    ["2026-10-26T00:30+01:00", 25],
  ])("at %s yesterday had %i hours", async (now, hours) => {
    const { from, to } = await readPeriod("yesterday", "--date", Date.parse(now));
    expect(to - from).toBe(hours * HOUR);
  });

  test("a month before 31 March is the end of February", async () => {
    expect(show(await readPeriod("a month ago", "--since", Date.parse("2027-03-31T12:00Z")))).toBe("2027-02-28");
  });
});

describe("a question", () => {
  test.each(
    table(`
    what did I do yesterday in acme-api? | 2027-01-12               | what did I do in acme-api?
    what did we talk about yesterday?    | 2027-01-12               | what did we talk about?
    the bug I worked around yesterday    | 2027-01-12               | the bug I worked
    that error last week                 | 2027-01-04 to 2027-01-10 | that error
    yesterday's fix                      | 2027-01-12               | fix
    yesterday at 14:00                   | 2027-01-12               |
    this morning                         | 2027-01-13 00:00 to 2027-01-13 12:00 |
    the last 30 mins                     | 2027-01-13 14:30 to 2027-01-13 15:00 |
    last night                           | 2027-01-12 18:00 to 2027-01-13 06:00 |
    Tuesday last week                    | 2027-01-05               |
    on Friday                            | 2027-01-08               |
    last weekend                         | 2027-01-09 to 2027-01-10 |
    two weeks ago                        | 2026-12-26 to 2027-01-03 |
    tax bug in early November            | 2026-11-01 to 2026-11-10 | tax bug
    late January                         | 2026-01-21 to 2026-01-31 |
    mid-March                            | 2026-03-11 to 2026-03-20 |
    at the end of June 2026              | 2026-06-21 to 2026-06-30 |
    end of last month                    | 2026-12-21 to 2026-12-31 |
    on 7 May, 2023                       | 2023-05-07               |
    on 3 may                             | 2026-05-03               |
    the 3 May deploy                     | 2026-05-03               | deploy
    on the 5th                           | 2027-01-05               |
    the week of 3 May                    | 2026-04-27 to 2026-05-03 |
    May 3-5                              | 2026-05-03 to 2026-05-05 |
    between March and May                | 2026-03-01 to 2026-05-31 |
    from November to February 2025       | 2024-11-01 to 2025-02-28 |
    since Monday                         | 2027-01-11 to 2027-01-13 |
    before June 2023                     | 1970-01-01 to 2023-05-31 |
    last summer                          | 2026-06-01 to 2026-08-31 |
    this winter                          | 2026-12-01 to 2027-02-28 |
    Q3 2025                              | 2025-07-01 to 2025-09-30 |
    in 2024                              | 2024-01-01 to 2024-12-31 |
    지난주 화요일에 뭐 했지 | 2027-01-05 | 뭐 했지
    요번 주 | 2027-01-11 to 2027-01-17 |
    어제 에러 | 2027-01-12 | 에러
    그저께는 | 2027-01-11 |
    3일 전에 고친 버그 | 2027-01-10 | 고친 버그
    11월 초에 | 2026-11-01 to 2026-11-10 |
    11월 초기화 버그 | 2026-11-01 to 2026-11-30 | 초기화 버그
    작년 3월 | 2026-03-01 to 2026-03-31 |
    지난달 15일 | 2026-12-15 |
    지난 주말에 | 2027-01-09 to 2027-01-10 |
    3월부터 5월까지 | 2026-03-01 to 2026-05-31 |
    최근 3일 동안 | 2027-01-10 to 2027-01-13 |
    2027-01-02에 배포 | 2027-01-02 | 배포
    先週の火曜日に何をした | 2027-01-05 | 何をした
    一昨日 | 2027-01-11 |
    去年の11月下旬 | 2026-11-21 to 2026-11-30 |
    查一下昨天的错误 | 2027-01-12 | 查一下 错误
    过去30分钟 | 2027-01-13 14:30 to 2027-01-13 15:00 |
    上周三 | 2027-01-06 |
    上個月底 | 2026-12-21 to 2026-12-31 |
    十二月二十五号 | 2026-12-25 |
    ¿qué hice la semana pasada? | 2027-01-04 to 2027-01-10 | ¿qué hice?
    hace tres días | 2027-01-10 |
    a principios de marzo de 2025 | 2025-03-01 to 2025-03-10 |
    was war letzten Dienstag | 2027-01-12 | was war
    vor drei Tagen | 2027-01-10 |
    Anfang März | 2026-03-01 to 2026-03-10 |
    im November | 2026-11-01 to 2026-11-30 |
  `),
  )("%s is about %s", async (question, period, rest) => {
    const hint = await findTimeHint(question, NOW);
    expect([hint && show(hint), hint?.rest]).toEqual([period, rest]);
  });

  test.each(
    table(`
    a few weeks ago | 2026-12-20
    recently        | 2027-01-02
    the other day   | 2027-01-09
    around March    | 2026-04-05
    며칠 전에 | 2027-01-10
    2025年9月ごろ | 2025-08-25
    hace unos días  | 2027-01-10
    neulich         | 2027-01-09
  `),
  )("%s is vague, and reaches %s", async (question, date) => {
    const hint = await findTimeHint(question, NOW);
    expect(hint.vague).toBe(true);
    expect(hint.from).toBeLessThan(Date.parse(date));
    expect(hint.to).toBeGreaterThan(Date.parse(date));
  });

  test("says whether the year was left open", async () => {
    expect(await findTimeHint("the fix In March", NOW)).toMatchObject({
      phrase: "In March",
      yearless: true,
      vague: false,
    });
    for (const question of ["March 2026", "March last year", "on Monday"]) {
      expect(await findTimeHint(question, NOW)).toMatchObject({ yearless: false });
    }
  });

  test.each([
    "this may break",
    "test 3 may fail",
    "what I worked on may be lost",
    "we march on",
    "it sat on the sun",
    "where I last sat down",
    "wait a second",
    "on the 2nd try",
    "the last commit",
    "like last time",
    "v2024.1.2",
    "from 2024.1 to 2024.2",
    "API version 2023-06-01",
    "port 2024",
    "error 2013",
    "CVE-2024-12",
    "in 2020 ms",
    "from 2048 to 4096",
    "logs/2027-01-02.md",
    "getYesterday",
    "last_week",
    "the today() helper",
    'the "last week" button',
    "in Spring Boot",
    "does this fall back",
    "3d model",
    "every Monday",
    "least recently used",
    "지난 주문",
    "3일 걸린 작업",
    "10년 동안",
    "그제서야",
    "테스트 해봄",
  ])("%s names no time", async (question) => {
    expect(await findTimeHint(question, NOW)).toBeUndefined();
  });

  test("any jumble of date words gives no hint or a real period", async () => {
    const word = fc.constantFrom(
      ..."last this ago since before early around to of 0 3 31 9999 99999999 2026 2026-02-30 14:00 few days weeks years May Monday yesterday night 지난주 3월 31일 전 부터 까지 先週 十 月".split(
        " ",
      ),
    );
    const property = fc.asyncProperty(fc.array(word, { maxLength: 6 }), async (words) => {
      const hint = await findTimeHint(words.join(" "), NOW);
      expect(!hint || hint.from < hint.to).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
