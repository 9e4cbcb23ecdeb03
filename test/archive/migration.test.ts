import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { stampOf } from "../../lib/system/files.ts";
import { hashNumber } from "../../lib/system/hash.ts";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { addClaude, injectionOf, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

// Commit f0bb9f3 wrote the fixture on 2026-03-20, in the folder below. Each session's edit wrote one animal's name:
//   kept        axolotl; also narwhal beside a forgotten text, pangolin into .env, and a failing test named capybara
//   gone        dodo      its transcript was deleted
//   forgotten   ocelot    forget --session
//   project     tapir     forget --project
//   early       mammoth   forget --before
//   matched     walrus    forget --match walrus --session matched
//   expired     sloth     retentionDays, which was unset afterwards
//   hidden      gecko     its project was excluded after it had been read
//   unrecorded  ibex      its project was excluded while it was read, and no longer is
const MADE_IN = "/tmp/home/.claude";
const UNWANTED = ["bluebird", "pangolin", "ocelot", "tapir", "mammoth", "walrus", "sloth", "gecko"];

/** Unpacks the latest backup, and returns its name. */
function unpackBackup(home) {
  const names = readdirSync(home.path("ccrecall/backups")).filter((name) => name.endsWith(".gz"));
  home.write(`${names.at(-1)}.db`, gunzipSync(readFileSync(home.path(`ccrecall/backups/${names.at(-1)}`))));
  return `${names.at(-1)}.db`;
}

function openOldHome({ isMoved = false } = {}) {
  const home = createHome();
  cpSync("test/fixtures/archive-v1", home.config, { recursive: true });
  writeFileSync(home.path("ccrecall/archive.db"), gunzipSync(readFileSync(home.path("ccrecall/archive.db.gz"))));
  rmSync(home.path("ccrecall/archive.db.gz"));
  // A cursor knows its transcript by path and inode, which the copy has changed.
  for (const name of isMoved ? [] : readdirSync(home.path("projects"), { recursive: true })) {
    const [now, then] = [home.config, MADE_IN].map((folder) => join(folder, "projects", name));
    const sql = `UPDATE transcripts SET file = ${hashNumber(now)}, stamp = '${stampOf(now)}' WHERE file = ${hashNumber(then)}`;
    query(home, sql);
  }
  setClock(home, "2026-03-20T13:00Z");
  return home;
}

function query(home, sql, file = "ccrecall/archive.db") {
  const database = new DatabaseSync(home.path(file));
  try {
    return database.prepare(sql).all();
  } finally {
    database.close();
  }
}

const run = (home, ...args) => home.run(args);

const listFinders = async (home, word) =>
  (await home.json(["search", "--raw", word])).hits.map(({ session }) => session);
const listKept = (home, words) => words.filter((word) => findBytes(ourFolders(home), word).length > 0);
const listEvents = (home, file) => query(home, "SELECT * FROM events ORDER BY id", file);
const listPostings = (home) => {
  query(home, "CREATE VIRTUAL TABLE IF NOT EXISTS postings USING fts5vocab(passages, instance)");
  return query(home, "SELECT term, CAST(doc AS TEXT) AS doc FROM postings ORDER BY 1, 2");
};

test("stored calls gain their text, and nothing is doubled, brought back or summarised again @slow", async () => {
  const home = openOldHome();
  const claude = addClaude(home);
  const describe = async () => [
    query(home, "SELECT id, key, time, place, kind, aside, ref, outcome, signature FROM events"),
    query(
      home,
      "SELECT session, time, place, model, tier, requests, input, output, cacheWrite5m, cacheRead FROM spend",
    ),
    query(home, "SELECT * FROM slots"),
    await home.json(["show", "gone"]),
    readdirSync(home.path("work-timeline"), { recursive: true })
      .filter((name) => name.endsWith(".md"))
      .map((name) => home.read(`work-timeline/${name}`)),
  ];
  const before = await describe();
  expect(await listFinders(home, "axolotl")).toEqual([]);

  expect((await run(home, "sync")).stdout).toContain("Nothing new");
  expect(await describe()).toEqual(before);
  expect(claude.calls()).toEqual([]);
  for (const word of ["axolotl", "narwhal", "capybara"]) expect(await listFinders(home, word)).toEqual(["kept"]);
  expect(listKept(home, [...UNWANTED, "ibex"])).toEqual([]);

  // Forgetting builds the index anew, so it shows whether the changed calls left anything behind in it.
  const postings = listPostings(home);
  await run(home, "forget", "--match", "no such words", "--yes");
  expect(listPostings(home)).toEqual(postings);
});

test("the same holds for a history that has moved, whose transcripts all seem new @slow", async () => {
  const home = openOldHome({ isMoved: true });
  await run(home, "sync", "--no-llm");
  expect(await listFinders(home, "capybara")).toEqual(["kept"]);
  expect(listKept(home, UNWANTED)).toEqual([]);
});

test("stored requests gain their speed and their advisor's turns, and forgotten ones stay out @slow", async () => {
  const home = openOldHome();
  const advice = { type: "advisor_message", model: "claude-opus-4-7", input_tokens: 200_000, output_tokens: 0 };
  for (const name of ["kept", "forgotten"]) {
    const file = `projects/-home-dev-acme-api/${name}.jsonl`;
    const records = home.read(file).trim().split("\n").map(JSON.parse);
    for (const { message } of records) Object.assign(message?.usage ?? {}, { speed: "fast", iterations: [advice] });
    home.write(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    const path = home.path(file);
    query(home, `UPDATE transcripts SET stamp = '${stampOf(path)}' WHERE file = ${hashNumber(path)}`);
  }
  const costOfKept = async () => (await home.json(["cost", "--by", "session"])).rows.find(({ key }) => key === "kept");
  const [before, { total }] = [await costOfKept(), await home.json(["cost"])];

  await run(home, "sync", "--no-llm");
  expect((await costOfKept()).usd).toBeCloseTo(2 * before.usd + before.requests, 5);
  expect((await home.json(["cost"])).total.requests).toBe(total.requests + before.requests);
  for (const { day, usd } of (await home.json(["cost"])).rows.filter(({ usd }) => usd > 1))
    expect(home.read(`work-timeline/${day}.md`)).toContain(`api_cost: $${usd.toFixed(2)}`);
});

test("the charge for a web search is added, unless its session is forgotten", async () => {
  const home = openOldHome();
  const toolUseResult = { query: "tides", results: [], durationSeconds: 1, searchCount: 2 };
  for (const name of ["kept", "forgotten"]) {
    const file = `projects/-home-dev-acme-api/${name}.jsonl`;
    const records = home.read(file).trim().split("\n").map(JSON.parse);
    Object.assign(
      records.find(({ message }) => message?.content?.[0]?.type === "tool_result"),
      { toolUseResult },
    );
    home.write(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    const path = home.path(file);
    query(home, `UPDATE transcripts SET stamp = '${stampOf(path)}' WHERE file = ${hashNumber(path)}`);
  }
  await run(home, "sync", "--no-llm");
  expect(query(home, "SELECT sum(webSearches) AS searches FROM spend")).toEqual([{ searches: 2 }]);
});

test("search and hooks work before the migration, and an error stored by either version is matched @slow", async () => {
  const home = openOldHome();
  const [{ output }] = query(home, "SELECT output FROM events WHERE outcome = 'failed'");
  const error = output.replace("[…]", `\n${"test other::case ... ok\n".repeat(200)}`);
  const fail = () => injectionOf(home, "post-tool-use-failure", startSession(home).input({ tool_name: "Bash", error }));
  expect(await listFinders(home, "linker")).toEqual(["kept"]);
  expect(await fail()).toContain("cargo clean");
  expect(query(home, "PRAGMA user_version")).toEqual([{ user_version: 1 }]);
  await run(home, "sync", "--no-llm");
  expect(await fail()).toContain("cargo clean");
});

test("every reading command works before the migration @slow", async () => {
  const home = openOldHome();
  const commands = `sessions; standup 2026-03-20; brief --all; threads; day 2026-03-20; file main.rs; error linker; similar build;
    decisions; tools; report; rules --project acme-api; cost; cost --by pr; projects; commits; task list; show kept; remember --list;
    config set privateProjects acme-api`;
  for (const command of commands.split(/;\s+/))
    expect(await home.attempt(command.split(" ")), command).toMatchObject({ exitCode: 0, stderr: "" });
  expect(query(home, "PRAGMA user_version")).toEqual([{ user_version: 1 }]);
});

test("the backup holds the old archive, and is replaced when anything is forgotten @slow", async () => {
  const home = openOldHome();
  const events = listEvents(home);
  await Promise.all([home, home].map(() => home.run(["sync", "--no-llm"])));
  expect(listEvents(home, unpackBackup(home))).toEqual(events);
  expect(query(home, "PRAGMA user_version", unpackBackup(home))).toEqual([{ user_version: 1 }]);

  await home.run(["forget", "--match", "linker", "--yes"]);
  expect(listKept(home, ["linker"])).toEqual([]);
  expect(readFileSync(home.path(unpackBackup(home))).includes("linker")).toBe(false);
});

test("an old archive that is damaged is salvaged @slow", async () => {
  const [home, undisturbed] = [openOldHome(), openOldHome()];
  const [{ rootpage }] = query(undisturbed, "SELECT rootpage FROM sqlite_schema WHERE name = 'passages_data'");
  const bytes = readFileSync(home.path("ccrecall/archive.db"));
  home.write("ccrecall/archive.db", bytes.fill(0, (rootpage - 1) * 8192, rootpage * 8192));
  for (const each of [home, undisturbed]) {
    rmSync(each.path("projects"), { recursive: true });
    await each.run(["sync", "--no-llm"]);
  }
  expect(listEvents(home)).toEqual(listEvents(undisturbed));
});

test.each(["VACUUM file INTO", "'delete-all'", "DELETE FROM rereads"])(
  "a kill at %s is harmless @slow",
  async (statement) => {
    const [home, undisturbed] = [openOldHome(), openOldHome()];
    const killer = join(home.root, "killer.cjs");
    writeFileSync(
      killer,
      `const { has } = Map.prototype, { get } = Map.prototype;
    const watch = (method) => function (key) {
      if (typeof key === "string" && key.includes(${JSON.stringify(statement)})) process.kill(process.pid, "SIGKILL");
      return method.call(this, key);
    };
    // The archive looks every statement up in a map before it runs it.
    Object.assign(Map.prototype, { has: watch(has), get: watch(get) });`,
    );
    const env = { NODE_OPTIONS: `${home.env.NODE_OPTIONS} --require "${killer}"` };
    expect((await home.attempt(["sync", "--no-llm"], { env })).signal).toBe("SIGKILL");
    await Promise.all([home, undisturbed].map((each) => run(each, "sync", "--no-llm")));
    expect(listEvents(home)).toEqual(listEvents(undisturbed));
    expect(listEvents(home, unpackBackup(home))).toEqual(listEvents(undisturbed, unpackBackup(undisturbed)));
    expect(listPostings(home)).toEqual(listPostings(undisturbed));
  },
);

test("an export picks up the fuller text, and an import gains it and never loses it @slow", async () => {
  const [home, other] = [openOldHome(), createHome()];
  const [shared, thin] = ["shared", "thin"].map((name) => join(home.root, name));
  await run(home, "config", "set", "keepWrittenCode", "false");
  await run(home, "export", shared);
  cpSync(shared, thin, { recursive: true });
  await run(other, "import", shared);
  expect(await listFinders(other, "axolotl")).toEqual([]);

  await run(home, "config", "unset", "keepWrittenCode");
  await run(home, "export", shared);
  for (const folder of [shared, thin]) {
    await run(other, "import", folder);
    expect(await listFinders(other, "axolotl")).toEqual(["kept"]);
  }
});
