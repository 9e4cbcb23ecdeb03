import { beforeAll, expect, test } from "vitest";
import { setClock, startSession } from "../support/history.ts";
import { createSharedHome } from "../support/home.ts";

const home = createSharedHome();

beforeAll(async () => {
  setClock(home, "2026-12-10T12:00Z");
  const session = (id, time, prompt, reply, steps, where = {}) =>
    startSession(home, { id, ...where }).turn(`2026-${time}Z`, prompt, reply, steps);
  session(
    "engine",
    "03-02T10:00",
    "tidy up normalizeEngine",
    "I wrote `parse_table_name` and moved it to src/schema/engines.ts.",
  );
  session("cafe", "03-03T10:00", "the café menu is slow", "The menu bar loads lazily now.");
  session("korean", "03-04T10:00", "결제를 할 때 리다이렉트가 안 돼", "큐를 비우고 쿠키 도메인을 고쳤습니다.");
  session("chinese", "03-05T10:00", "連續捲動模式會跳到最後一頁", "已修正。");
  session("japanese", "03-06T10:00", "認証トークンの期限が切れる", "更新しました。");
  session("russian", "03-07T10:00", "сделай сводку", "Отчёт готов.");
  session("said", "04-01T10:00", "the websocket drops", "Added a heartbeat.");
  session("printed", "04-02T10:00", "list the packages", "Listed.", [{ run: "npm ls", output: "websocket 1.0" }]);
  session("june", "06-03T10:00", "upgrade the database driver", "Upgraded to the pooled driver.");
  session("november", "11-03T10:00", "upgrade the database driver", "Upgraded; the driver is pooled.");
  session("shop", "12-09T10:00", "upgrade the database driver", "Upgraded the shop's.", [], {
    cwd: "/home/dev/shop",
    branch: "chore/driver-2",
  });
  session("yesterday", "12-09T15:00", "add pagination", "Cursors are in.");
  session(
    "asked",
    "12-01T10:00",
    "when did we fix the Kafka rebalancing?",
    "The log has nothing on Kafka rebalancing.",
  );
  await home.run(["sync", "--no-llm"]);
});

const find = async (query, ...flags) =>
  (await home.json(["search", query, ...flags])).hits.map(({ session }) => session);

test.concurrent.each([
  ["normalize engine", "engine"],
  ["parseTableName", "engine"],
  ["schema/engines.ts", "engine"],
  ["what did we write", "engine"],
  ["CAFE", "cafe"],
  ["menubar", "cafe"],
  ["the hearbeat thing", "said"],
  ["websocket", "said"],
  ["결제 리다이렉트는 언제 고쳤지?", "korean"],
  ["큐", "korean"],
  ["捲動", "chinese"],
  ["前回の認証はどうやって直したっけ", "japanese"],
  ["the driver upgrade in early June", "june"],
  ["11월 초에 driver upgrade 한 거", "november"],
  ["driver upgrade in shop", "shop"],
  ["what did I do on chore/driver-2", "shop"],
  ['"pooled driver"', "june"],
])("%s finds its session first", async (query, session) => {
  expect((await find(query))[0]).toBe(session);
});

test("operators narrow the hits, and other syntax is just words @slow", async () => {
  expect((await find("driver AND pooled")).sort()).toEqual(["june", "november"]);
  expect(await find("driver NOT pooled")).toEqual(["shop"]);
  expect((await find("heartbeat OR cursors", "--raw")).sort()).toEqual(["said", "yesterday"]);
  expect(await find('NEAR(heartbeat* ^"x:{y} -')).toEqual(["said"]);
  expect(await home.attempt(["search", "x".repeat(10_001)])).toMatchObject({ exitCode: 2 });
});

test("a time and a place alone list that work", async () => {
  expect(await find("what did I do yesterday?")).toEqual(["yesterday", "shop"]);
  expect(await find("what did I do yesterday in acme-api?")).toEqual(["yesterday"]);
  expect(await find("driver", "--since", "early November", "--until", "last month")).toEqual(["november"]);
});

test("it is not confident about work that never happened, even if that was asked before", async () => {
  expect(await home.json(["search", "when did we upgrade the Cassandra driver?"])).toMatchObject({
    confident: false,
    missing: ["Cassandra"],
  });
  expect(await home.json(["search", "when did we fix the Kafka rebalancing?"])).toMatchObject({ confident: false });
  expect(await home.json(["search", "when did we swap the websocket heartbeat?"])).toMatchObject({ confident: true });
});

test("a word is found in its text although the index holds it without accents", async () => {
  expect(await home.json(["search", "отчет"])).toMatchObject({ confident: true, hits: [{ snippet: "Отчёт готов." }] });
});

test("a snippet marks the words that matched", async () => {
  const [{ snippet, highlights }] = (await home.json(["search", "heartbeats"])).hits;
  expect(highlights.map(([from, to]) => snippet.slice(from, to))).toEqual(["heartbeat"]);
});

test("eval scores questions and gate prompts", async () => {
  const cases = [
    { question: "heartbeat", tier: "exact", sessions: ["said"] },
    { question: "websocket", tier: "exact", sessions: ["print"] },
    { question: "Terraform", tier: "negative", sessions: [] },
    { prompt: "add a test", recall: false },
  ];
  home.write("cases.jsonl", `\uFEFF${cases.map((each) => JSON.stringify(each)).join("\r\n\r\n")}`);
  expect(await home.json(["eval", home.path("cases.jsonl")])).toMatchObject({
    tiers: [{ tier: "exact", questions: 2, hit1: 1, hit5: 2, mrr: 0.75 }],
    negativesNotConfident: [1, 1],
    gate: { otherFired: [0, 1] },
  });
});
