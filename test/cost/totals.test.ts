import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const MINUTE = 60_000;
const FIRST_MIDNIGHT = Date.UTC(2026, 2, 2);
const PROJECTS = ["api", "shop", "blog", "diary"];

function query(home, sql) {
  const database = new DatabaseSync(home.path("ccrecall/archive.db"));
  try {
    return database.prepare(sql).all();
  } finally {
    database.close();
  }
}

/** Sessions that begin near midnights, some of them days apart, and go on with and without breaks. */
function createHistory(seed, numRuns) {
  const home = createHome();
  setClock(home, "2026-03-20T12:00Z");
  const shape = fc.record({
    day: fc.nat(8),
    minute: fc.integer({ min: -60, max: 30 }),
    pauses: fc.array(fc.integer({ min: 1, max: 25 }), { minLength: 2, maxLength: 5 }),
  });
  const sessions = fc.sample(fc.noBias(shape), { seed, numRuns }).map(({ day, minute, pauses }, index) => {
    const project = PROJECTS[index % PROJECTS.length];
    const session = startSession(home, { cwd: `/home/dev/${project}`, branch: `fix/${project}-${day % 2}` });
    let time = FIRST_MIDNIGHT + day * 24 * HOUR + minute * MINUTE;
    for (const pause of pauses) {
      time += pause * MINUTE;
      session.turn(time, `mend part ${index} of ${project}`, "Mended.", [{ edit: `${project}.ts` }]);
    }
    return { ...session, end: time };
  });
  return { home, sessions };
}

/** A turn that goes on from the session's second line. Two of them make a rewind. */
function addBranchingTurn({ path, turn }, time) {
  turn(time, `try it another way at ${time}`);
  const lines = readFileSync(path, "utf8").trimEnd().split("\n");
  lines.push(...lines.splice(-2).map((line) => line.replace("null", `"${JSON.parse(lines[1]).uuid}"`)));
  writeFileSync(path, `${lines.join("\n")}\n`);
}

/** The page holds the time and cost of every day, project and thread. */
async function readTotals(home, filters) {
  const { stdout: path } = await home.run(["view", "--no-open", ...filters]);
  const { days, threads } = JSON.parse(readFileSync(path, "utf8").match(/id="overview"[^>]*>(.*?)<\/script>/s)[1]);
  for (const { shares } of days) shares.sort((a, b) => a.project.localeCompare(b.project));
  return { days, threads };
}

async function expectPlainTotals(home, ...filters) {
  const plain = createHome({ TZ: home.env.TZ });
  cpSync(home.config, plain.config, { recursive: true });
  for (const table of ["day_totals", "thread_totals"]) query(plain, `DELETE FROM ${table}`);
  const [cached, computed] = await Promise.all([home, plain].map((each) => readTotals(each, filters)));
  expect(cached).toEqual(computed);
  return cached;
}

test("cached totals are those of the plain computation, whatever changes @slow", async () => {
  const { home, sessions } = createHistory(20, 16);
  const sync = () => home.run(["sync", "--no-llm"]);
  const configure = (settings) => home.write("ccrecall/config.json", JSON.stringify(settings));
  const other = createHistory(21, 3).home;
  await Promise.all([sync(), other.run(["export", join(other.root, "export")])]);
  for (const table of ["day_totals", "thread_totals"]) expect(query(home, `SELECT 1 FROM ${table}`)).not.toEqual([]);
  let before = await expectPlainTotals(home);
  await expectPlainTotals(home, "--project", "shop", "--since", "2026-03-04", "--until", "2026-03-08");

  const changes = [
    () => {
      for (const session of sessions.slice(0, 6)) {
        addBranchingTurn(session, session.end + 9 * MINUTE);
        addBranchingTurn(session, session.end + 20 * MINUTE);
      }
      return sync();
    },
    () => home.run(["forget", "--session", sessions[1].id, "--yes"]),
    () => home.run(["import", join(other.root, "export")]),
    () => home.run(["projects", "merge", "blog", "api"]),
    () => configure({ privateProjects: ["diary"] }),
    () => query(home, "UPDATE price_sheets SET sheet = NULL"),
    () => configure({ prices: { "claude-opus-5-6": { input: 1, output: 2 } } }),
    async () => {
      await sync();
      home.env.TZ = "Asia/Kathmandu";
    },
  ];
  for (const change of changes) {
    await change();
    const after = await expectPlainTotals(home);
    expect(after).not.toEqual(before);
    before = after;
  }
  await sync();
  await expectPlainTotals(home);
}, 120_000);

test("finished days are read from the cache, and a new turn costs no other day its total @slow", async () => {
  const { home, sessions } = createHistory(22, 4);
  await home.run(["sync", "--no-llm"]);
  // Only the cache can know of this model.
  query(home, `UPDATE day_totals SET costs = json_set(costs, '$[0][8]', json('["cached"]'))`);
  const days = query(home, "SELECT 1 FROM day_totals").length;

  sessions[0].turn("2026-03-20T11:00Z", "one more thing");
  await home.run(["sync", "--no-llm"]);

  const { rows } = await home.json(["cost"]);
  expect(rows.map(({ unpriced }) => unpriced)).toEqual([...Array(days).fill(["cached"]), []]);
});

test("a cached day goes to another branch or pull request when later work shows that it should @slow", async () => {
  const home = createHome();
  const work = (id, branch, time, steps = []) =>
    startSession(home, { id, branch }).turn(`2026-03-${time}Z`, "work on the search", "Done.", steps);
  const requestsBy = async (by) => {
    const { rows } = await home.json(["cost", "--by", by]);
    return Object.fromEntries(rows.map(({ key, requests }) => [key, requests]));
  };
  setClock(home, "2026-03-20T12:00Z");
  work("first", "search", "02T09:00");
  work("conductor", "dev/oslo", "05T09:00");
  work("planner", "main", "08T22:00");
  await home.run(["sync", "--no-llm"]);
  // Only the cache can know of so many requests.
  query(home, "UPDATE work_totals SET work = json_set(work, '$.projects[0][2][0][1]', 100)");
  expect(await requestsBy("branch")).toEqual({ "acme-api:search": 100, "acme-api:dev/oslo": 100, "the rest": 100 });

  work("planner", "login", "09T03:00");
  await home.run(["sync", "--no-llm"]);
  expect(await requestsBy("branch")).toMatchObject({ "acme-api:search": 100, "acme-api:login": 2, "the rest": 0 });

  work("conductor", "dev/oslo", "20T09:00", [{ run: "git branch -m dev/cache", output: "" }]);
  await home.run(["sync", "--no-llm"]);
  expect(await requestsBy("branch")).toMatchObject({ "acme-api:search": 100, "acme-api:dev/cache": 3 });

  work("second", "search", "20T10:00", [{ run: "gh pr create", output: "https://github.com/acme/acme-api/pull/7" }]);
  await home.run(["sync", "--no-llm"]);
  expect(await requestsBy("pr")).toMatchObject({ "acme-api#7": 3 });
});

test("a branch whose name is forgotten keeps its cached work", async () => {
  const home = createHome();
  setClock(home, "2026-03-20T12:00Z");
  startSession(home, { branch: "fix/zanzibar" }).turn("2026-03-02T09:00Z", "work on the search", "Done.");
  await home.run(["sync", "--no-llm"]);
  await home.run(["forget", "--match", "zanzibar", "--yes"]);
  const { rows } = await home.json(["cost", "--by", "branch"]);
  expect(rows.map(({ requests }) => requests)).toEqual([1, 0]);
});
