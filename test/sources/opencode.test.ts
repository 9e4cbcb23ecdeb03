import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { readDay, setClock } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";

const DAY = "2027-01-04";
const MAIN = "ses_d1e27251bffefFZYAN2bE76JWA";
const readSample = (name) => readFileSync(`test/fixtures/opencode/${name}`, "utf8");
const [UNTIL_REVERT, AFTER_REVERT] = ["1-until-revert.sql", "2-after-revert.sql"].map(readSample);
const folderOf = (home) => join(home.root, ".local/share/opencode");
const sync = (home) => home.run(["sync", "--no-llm"]);
const listSessions = async (home) => (await home.json(["sessions"])).sessions;

/** The database as OpenCode holds it open. */
function startOpenCode(home, sql, name = "opencode.db") {
  mkdirSync(folderOf(home), { recursive: true });
  const database = new DatabaseSync(join(folderOf(home), name));
  database.exec(`PRAGMA synchronous = OFF; ${sql}`);
  return database;
}

function addJsonFiles(home) {
  for (const { path, content } of readSample("json-files.jsonl").trim().split("\n").map(JSON.parse)) {
    mkdirSync(dirname(join(folderOf(home), path)), { recursive: true });
    writeFileSync(join(folderOf(home), path), JSON.stringify(content, null, 2));
  }
}

describe("OpenCode's sample", () => {
  const home = createSharedHome();
  beforeAll(async () => {
    startOpenCode(home, UNTIL_REVERT + AFTER_REVERT).close();
    await sync(home);
  });

  test("costs what OpenCode recorded, with the 14 requests that a fork copied counted once", async () => {
    const { total, rows } = await home.json(["cost", "--by", "model"]);
    expect(total).toMatchObject({ requests: 22, input: 2200, output: 1100, cacheRead: 66000, usd: 0.059 });
    expect(rows[1]).toMatchObject({ model: expect.stringContaining("gpt-5-house"), usd: 0.005 });
  });

  test("has the subagent's work in its session, and the fork apart", async () => {
    expect(await listSessions(home)).toMatchObject([
      { agent: "opencode", project: "acme-api", prompts: 1 },
      { prompts: 3, failedCalls: 0 },
      { title: "Cursor experiment", forkedFrom: MAIN, prompts: 1 },
      { id: "ses_d1e27251", title: "Pagination off-by-one", prompts: 4, failedCalls: 2 },
    ]);
    const { hits } = await home.json(["search", "--raw", "only caller"]);
    expect(hits.map(({ session, snippet }) => [session, snippet])).toEqual([
      [MAIN, "test.js is the only caller."],
      [MAIN, "Find callers List every caller of paginate → test.js is the only caller."],
    ]);
  });

  test("is logged with the user's own words, its files and its commit", () => {
    const day = readDay(home, DAY);
    expect(day).toContain("· OpenCode — Fix off-by-one in paginate");
    expect(day).toContain("` Use 25, as the mobile app does\n");
    expect(day).toContain("` Is the README up to date?\n");
    expect(day.match(/files: .*/g)).toEqual(["files: `src/paginate.js`, `NOTES.md`", "files: `src/cursor.js`"]);
    expect(day.match(/commit: `a513b93`/g)).toHaveLength(1);
    expect(day).not.toMatch(/Called the Read tool|Continue if you have|List every caller|Summary:/);
  });

  test("is left as it was", () => {
    expect(readdirSync(folderOf(home))).toEqual(["opencode.db"]);
  });
});

test("a reply that is still being written is read when it is whole @slow", async () => {
  const home = createHome();
  const openCode = startOpenCode(home, UNTIL_REVERT + AFTER_REVERT);
  onTestFinished(() => openCode.close());
  openCode.exec(`CREATE TEMP TABLE whole AS SELECT * FROM part WHERE data LIKE '%Cursors are in%';
    CREATE TEMP TABLE ended AS SELECT * FROM message WHERE id = (SELECT message_id FROM whole);
    UPDATE message SET data = json_remove(data, '$.time.completed') WHERE id = (SELECT id FROM ended);
    UPDATE part SET data = '{"type":"text","text":"Cursors are"}', time_updated = 1 WHERE id = (SELECT id FROM whole)`);
  await sync(home);
  openCode.exec("REPLACE INTO part SELECT * FROM whole; REPLACE INTO message SELECT * FROM ended");
  expect((await sync(home)).stdout).toContain("Read 1 new event");
  expect(readDay(home, DAY)).toContain("last reply: Cursors are in src/cursor.js.");
});

const findUndone = async (home) => (await home.run(["show", MAIN, "--grep", "SQL"])).stdout;

test("an undone turn is withdrawn by the next prompt, and still costs @slow", async () => {
  const home = createHome();
  setClock(home, "2027-01-04T17:58Z");
  const openCode = startOpenCode(home, UNTIL_REVERT);
  onTestFinished(() => openCode.close());
  await sync(home);
  expect(await findUndone(home)).not.toContain("withdrawn");
  openCode.exec(AFTER_REVERT);
  await sync(home);
  expect(await findUndone(home)).toMatch(/withdrawn.*Never write SQL/s);
  expect((await home.run(["show", MAIN, "--grep", "Tidy"])).stdout).not.toContain("withdrawn");
  expect((await home.json(["cost"])).total.requests).toBe(23);
});

test("an undo that is not redone in five minutes withdraws its turn @slow", async () => {
  const home = createHome();
  startOpenCode(home, UNTIL_REVERT).close();
  for (const time of ["17:58", "18:10"]) {
    setClock(home, `2027-01-04T${time}Z`);
    await sync(home);
  }
  expect(await findUndone(home)).toMatch(/withdrawn.*Never write SQL/s);
});

test("watch follows the database while OpenCode has it open @slow", async () => {
  const home = createHome();
  const watching = home.run(["watch"]);
  onTestFinished(() => watching.kill("SIGINT") && watching);
  await new Promise((resolve) => watching.stderr.once("data", resolve));
  const openCode = startOpenCode(home, UNTIL_REVERT);
  await vi.waitFor(() => expect(readDay(home, DAY)).toContain("Find the callers"), 20_000);
  openCode.exec(AFTER_REVERT);
  await vi.waitFor(() => expect(readDay(home, DAY)).toContain("Is the README"), 20_000);
  openCode.close();
});

test("a forgotten session does not come back, not even through its fork @slow", async () => {
  const home = createHome();
  startOpenCode(home, UNTIL_REVERT + AFTER_REVERT).close();
  await sync(home);
  const { stdout } = await home.run(["forget", "--session", MAIN, "--yes"]);
  expect(stdout).toContain(`opencode.db#${MAIN}`);
  rmSync(home.path("ccrecall/archive.db"));
  await sync(home);
  expect(findBytes(ourFolders(home), "mobile app")).toEqual([]);
  expect(readDay(home, DAY)).toContain("Try cursors instead.");
});

test("a session is resumed in its folder", async () => {
  const home = createHome();
  startOpenCode(home, UNTIL_REVERT.replaceAll("/home/dev/acme-api", home.root), "opencode-dev.db").close();
  await sync(home);
  expect((await home.run(["show", MAIN])).stdout).toContain(`cd '${home.root}' && opencode --session ${MAIN}`);
});

test("a database that has no tables yet is no problem", async () => {
  const home = createHome();
  startOpenCode(home, "PRAGMA journal_mode = WAL").close();
  expect((await sync(home)).stderr).toBe("");
});

test("the JSON files of older versions are read, even beside a damaged database", async () => {
  const home = createHome();
  addJsonFiles(home);
  writeFileSync(join(folderOf(home), "opencode.db"), "text ".repeat(999));
  const { stderr } = await home.attempt(["sync", "--no-llm"]);
  expect(stderr).toMatch(/opencode.db.*not a database/);
  expect(await listSessions(home)).toMatchObject([{ title: "Pagination off-by-one", prompts: 2, failedCalls: 1 }]);
  expect((await home.json(["cost"])).total).toMatchObject({ requests: 11, usd: 0.0297 });
});
