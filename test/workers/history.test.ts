import { randomUUID } from "node:crypto";
import { appendFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { addClaude, editDay, readDay, runHookAlone, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

function setUp() {
  const home = createHome();
  setClock(home, "2026-03-02T20:05Z");
  return { home, claude: addClaude(home) };
}

test("--history gives each older session one summary, the latest first, which outlives the archive @slow", async () => {
  const { home, claude } = setUp();
  for (let day = 10; day < 19; day++)
    startSession(home).turn(`2026-02-${day}T10:00Z`, `task${day}`).turn(`2026-02-${day}T12:00Z`, "go on");

  expect((await home.run(["sync", "--history", "--dry-run"])).stdout).toContain("9 older sessions takes about 2 calls");
  await expect(home.run(["sync", "--history"])).rejects.toThrow("Add --yes");
  expect(claude.calls()).toEqual([]);

  expect((await home.run(["sync", "--history", "--yes"])).stdout).toContain("Summarised 9 older sessions in 2 calls.");
  expect(claude.calls()[0].material).toMatch(/<entry n="1">[^<]*task18[^<]*go on/);
  expect(readDay(home, "2026-02-10").match(/^- .*Summary of task10.*session:/gm)).toHaveLength(1);
  expect((await home.run(["search", "everyday alias"])).stdout).toContain("Summary of task");

  expect((await home.run(["sessions", "--json"])).stdout).toContain('"summary":"Summary of task18"');

  rmSync(home.path("ccrecall/archive.db"));
  await home.run(["sync", "--history", "--yes"]);
  expect(claude.calls()).toHaveLength(2);
});

test("forgetting a message takes the summary of its whole session, also on another day @slow", async () => {
  const { home } = setUp();
  startSession(home)
    .turn("2026-02-10T10:00Z", "zanzibar")
    .turn("2026-02-11T10:00Z", "second")
    .turn("2026-02-11T11:00Z", "third")
    .turn("2026-02-11T12:00Z", "fourth");
  await home.run(["sync", "--history", "--yes"]);
  expect(readDay(home, "2026-02-11")).toContain("Summary of zanzibar");

  await home.run(["forget", "--before", "2026-02-11", "--yes"]);
  expect(readDay(home, "2026-02-11")).not.toContain("zanzibar");
  await home.run(["sync", "--history", "--yes"]);
  expect(readDay(home, "2026-02-11")).toContain("Summary of ");
});

test("a rewind takes the summary that told of the turn, though that stands on another day @slow", async () => {
  const { home } = setUp();
  const session = startSession(home).turn("2026-02-10T10:00Z", "zanzibar").turn("2026-02-10T11:00Z", "second");
  const append = (timestamp, parentUuid, role, text) => {
    const [uuid, message] = [randomUUID(), { role, content: [{ type: "text", text }] }];
    const record = { type: role, uuid, parentUuid, timestamp, sessionId: session.id, cwd: session.cwd, message };
    appendFileSync(session.path, `${JSON.stringify({ ...record, gitBranch: "main" })}\n`);
    return uuid;
  };
  append("2026-02-11T10:00:05Z", append("2026-02-11T10:00:00Z", "point", "user", "third"), "assistant", "Done.");
  await home.run(["sync", "--history", "--yes"]);
  expect(readDay(home, "2026-02-10")).toContain("Summary of zanzibar");

  append("2026-02-12T10:00:00Z", "point", "user", "instead");
  await home.run(["sync", "--no-llm"]);
  expect(readDay(home, "2026-02-10")).not.toContain("Summary of");
  await home.run(["sync", "--history", "--yes"]);
  expect(readDay(home, "2026-02-10")).toContain("Summary of zanzibar");
});

test("a summary names its thread until it is forgotten, and is not told as the work of its first day @slow", async () => {
  const { home } = setUp();
  startSession(home)
    .turn("2026-02-10T10:00Z", "zanzibar")
    .turn("2026-02-11T10:00Z", "second")
    .turn("2026-02-11T11:00Z", "third")
    .turn("2026-02-12T10:00Z", "fourth");
  await home.run(["sync", "--no-llm"]);
  await home.run(["sync", "--history", "--yes"]);
  expect((await home.run(["threads"])).stdout).toContain("Summary of zanzibar");
  expect((await home.run(["standup", "2026-02-11"])).stdout).toContain("- Over several days: Summary of zanzibar");

  await home.run(["forget", "--before", "2026-02-11", "--yes"]);
  expect((await home.run(["threads"])).stdout).not.toContain("zanzibar");
});

test("under a short cap, each session's slots are summarised together once it pauses @slow", async () => {
  const { home, claude } = setUp();
  await home.run(["config", "set", "dailyCallCap", "4"]);
  for (let n = 0; n < 20; n++) {
    const session = startSession(home);
    for (const time of ["19:01", "19:16", "19:31", "19:46", "20:01"]) session.turn(`2026-03-02T${time}Z`, `task${n}`);
  }
  await home.run(["sync"]);
  expect(claude.calls()).toEqual([]);

  setClock(home, "2026-03-02T20:20Z");
  expect((await home.run(["sync"])).stdout).not.toContain("still plain");
  expect(claude.calls()).toHaveLength(3);
  expect(readDay(home, "2026-03-02").match(/Summary of task/g)).toHaveLength(20);
});

test("--force summarises a day anew, keeps edits, and keeps the old summaries until there are new ones @slow", async () => {
  const { home, claude } = setUp();
  startSession(home).turn("2026-03-02T10:00Z", "first").turn("2026-03-02T11:00Z", "second");
  await home.run(["sync"]);
  editDay(home, "2026-03-02", (text) => text.replace("Summary of first", "My own words"));

  claude.fail("API Error: 500");
  await home.run(["sync", "--date", "2026-03-02", "--force"]);
  expect(readDay(home, "2026-03-02")).toContain("Summary of second");

  claude.behave((reply) => ({ result: JSON.stringify(reply).replaceAll("Summary of", "Another look at") }));
  await home.run(["sync"]);
  expect(readDay(home, "2026-03-02")).toMatch(/My own words[\s\S]*Another look at second/);
  expect((await home.attempt(["sync", "--force"])).exitCode).toBe(2);
});

test("without a set-up, the start of one session mentions --history, and nothing starts it @slow", async () => {
  const { home, claude } = setUp();
  const session = startSession(home).turn("2026-02-10T10:00Z", "ancient");
  const start = async () => {
    await home.run(["daily"]);
    return (await runHookAlone(home, "session-start", session.input({ source: "startup" })))?.systemMessage;
  };
  expect(await start()).toMatch(/1 older session takes about 1 call.*sync --history/);
  expect(await start()).toBeUndefined();
  expect(claude.calls()).toEqual([]);
});

test("set-up off a terminal mentions --history, and ends with the latest day and a question about the history", async () => {
  const { home, claude } = setUp();
  startSession(home).turn("2026-02-10T10:00Z", "round the invoice totals");
  startSession(home).turn("2026-02-12T10:00Z", "speed up the login page");
  const { stdout } = await home.run(["install", "--sync", "--no-schedule"]);
  expect(stdout).toMatch(/2 older sessions[\s\S]*sync --history[\s\S]*day 2026-02-12[\s\S]*speed up the login page/);
  expect(stdout).toMatch(/When did I work on “round the invoice totals”\?[\s\S]*2026-02-10/);
  expect(claude.calls()).toEqual([]);
});

test("--history sends a private project apart and an excluded one not at all, and goes on after a failure @slow", async () => {
  const { home, claude } = setUp();
  for (const name of ["shop", "diary", "client"])
    startSession(home, { cwd: `/home/dev/${name}` })
      .turn("2026-02-10T10:00Z", `about-${name}`)
      .turn("2026-02-10T11:00Z", "more");
  await home.run(["sync"]);
  home.write("ccrecall/config.json", JSON.stringify({ privateProjects: ["diary"], excludedProjects: ["client"] }));

  claude.fail("API Error: 500");
  expect((await home.run(["sync", "--history", "--yes"])).stdout).toContain("2 are left");
  claude.behave();
  await home.run(["sync", "--history", "--yes"]);
  const sent = claude.calls().map(({ material }) => material.match(/about-\w+/g));
  expect(sent.slice(1).sort()).toEqual([["about-diary"], ["about-shop"]]);
  const standup = await home.run(["standup", "--since", "2026-02-10"]);
  expect(standup.stdout).toContain("Summary of about-shop");
  expect(standup.stdout).not.toContain("about-diary");
});
