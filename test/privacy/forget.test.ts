import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { addClaude, commit, editDay, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

/** A model that repeats all it is told, so that whatever drew on a text holds it. */
const ECHO = `(reply, material) => {
  const echo = (text) => (/zanzibar/i.test(text) ? "Zanzibar work" : "Other work");
  const items = [...material.matchAll(/<thread n="(\\d+)">([^]*?)<\\/thread>/g)].map(([, n, text]) => ({ n, items: [n], name: echo(text), state: echo(text) }));
  return { result: JSON.stringify({ ...reply, takeaway: echo(material), threads: items, states: items }) };
}`;

async function setUp(whenFinished, cwd = "/home/dev/api") {
  const home = createHome({}, whenFinished);
  const claude = addClaude(home);
  claude.behave(ECHO);
  setClock(home, "2026-03-05T12:00Z");
  const secret = startSession(home, { id: "secret", cwd, branch: "feat/x" })
    .turn("2026-03-02T10:00Z", "plan the Zanzibar_deal", "The ZANZIBAR_DEAL is planned.", [
      commit("1a2b3c4", "Add zanzibar_deal"),
      { run: "make", output: "no zanzibar_deal", fails: true },
    ])
    .turn("2026-03-02T11:00Z", "go on");
  startSession(home, { id: "kept", branch: "feat/x", cwd: "/home/dev/api" })
    .turn("2026-03-03T10:00Z", "feed the quokka")
    .turn("2026-03-03T11:00Z", "again");
  await home.run(["sync", "--backfill", "all"]);
  await home.run(["view", "--no-open"]);
  return { home, claude, secret, shared: join(home.root, "shared") };
}

test.concurrent.for([
  [["--session", "secret"]],
  [["--project", "zanzibar"], "/home/dev/zanzibar"],
  [["--before", "2026-03-03"]],
  [["--match", "zanzibar"]],
])("forget %s leaves no byte, and nothing brings it back", async ([options, cwd], { onTestFinished }) => {
  const { home, secret, shared } = await setUp(onTestFinished, cwd);
  const older = join(home.root, "older");
  await home.run(["export", shared]);
  cpSync(shared, older, { recursive: true });

  expect((await home.run(["forget", ...options])).stdout).toMatch(/in 1 session.\n.*secret[\s\S]*Nothing was removed/);
  expect(readDay(home, "2026-03-02")).toContain("Zanzibar");
  const { stdout, stderr } = await home.run(["forget", ...options, "--yes"]);
  expect(stderr).toBe("");
  expect(stdout).toContain(secret.path);
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);

  await home.run(["export", shared]);
  rmSync(home.path("ccrecall/archive.db"));
  for (const command of [["sync"], ["import", older], ["sync", "--backfill", "all"]])
    expect((await home.run(command)).exitCode).toBe(0);
  expect(findBytes([...ourFolders(home), shared], "zanzibar")).toEqual([]);
  expect((await home.json(["search", "quokka"])).hits[0]).toMatchObject({
    session: "kept",
    summary: "Summary of feed the quokka",
  });
  expect((await home.json(["threads"])).threads).toHaveLength(1);
});

test("a forgotten text is masked in the user's own words too, and its summary is written again", async () => {
  const { home } = await setUp();
  editDay(home, "2026-03-03", (text) => `${text}\nCall about Zanzibar_Deal.\n`);
  await home.run(["task", "add", "Close the zanzibar_deal"]);
  await home.run(["forget", "--match", "zanzibar_deal", "--yes"]);
  await home.run(["sync"]);
  expect(readDay(home, "2026-03-02")).toMatch(/Summary of plan the \(forgotten/);
  expect(readDay(home, "2026-03-03")).toContain("Call about (forgotten).");
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
});

test("a fork's copy of a forgotten session does not come back in a rebuild", async () => {
  const { home, secret } = await setUp();
  writeFileSync(startSession(home, { id: "fork" }).turn("2026-03-04T10:00Z", "x").path, readFileSync(secret.path));
  await home.run(["forget", "--session", "secret", "--yes"]);
  rmSync(home.path("ccrecall/archive.db"));
  await home.run(["sync", "--no-llm"]);
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
});

test.concurrent("a blank option or part of a name removes nothing", async ({ onTestFinished }) => {
  const { home } = await setUp(onTestFinished, "/home/dev/bluebird");
  for (const [options, message] of [
    [["--project", "", "--before", "2027"], "--project is empty"],
    [["--session", " ", "--before", "2027"], "--session is empty"],
    [["--project", "blue"], "Did you mean bluebird?"],
    [["--project", "/home/dev/bluebird/docs"], "Did you mean bluebird?"],
  ]) {
    const result = await home.run(["forget", ...options, "--yes"]);
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  }
  expect((await home.run(["forget", "--project", "/home/dev/bluebird/"])).stdout).toContain("in 1 session");
});

test.concurrent("a thread's own notes stay, and what goes or is out of reach is named", async ({ onTestFinished }) => {
  const { home } = await setUp(onTestFinished, "/home/dev/zanzibar");
  const threads = home.path("work-timeline/threads");
  for (const name of readdirSync(threads)) appendFileSync(join(threads, name), "\n## My notes\n\nRing Bob.\n");
  const noted = findBytes([threads], "Ring Bob").length;
  editDay(home, "2026-03-02", (text) => text.replace("<!-- rollup:", "Ring Al.\n\n<!-- rollup:"));
  home.write("work-timeline/threads/_registry.json", "{}");

  expect((await home.run(["forget", "--session", "secret"])).stdout).toMatch(
    /your edits.*\n {2}2026-03-02.md: Daily Summary\nNothing/,
  );
  expect((await home.run(["forget", "--session", "secret", "--yes"])).stdout).toContain("threads/_registry.json");
  await home.run(["sync"]);
  expect(findBytes([threads], "Ring Bob")).toHaveLength(noted);
  expect(home.read("work-timeline/threads/kept-notes.md")).toContain("## My notes\n\nRing Bob.");
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
});

test.concurrent("a text is masked in free text only, never in our own fields", async ({ onTestFinished }) => {
  const { home } = await setUp(onTestFinished);
  await home.run(["task", "add", "Get it done"]);
  await home.run(["task", "done", (await home.run(["task"])).stdout.match(/\n(\w+) /)[1]]);
  editDay(home, "2026-03-03", (text) => `${text}\nBudget for 2026.\n`);
  for (const text of ["done", "2026", "false"])
    expect((await home.run(["forget", "--match", text, "--yes"])).stderr).toBe("");
  const [tasks] = readdirSync(home.path("ccrecall/tasks"));
  expect(home.read(`ccrecall/tasks/${tasks}`)).toMatch(/Get it \(forgotten\).*"status":"done"/s);
  expect(readDay(home, "2026-03-03")).toMatch(/^date: 2026-03-03$.*^# 2026-03-03 .*Budget for \(forgotten\)/ms);
  expect(findBytes([home.path("work-timeline/threads")], "(forgotten)-03")).toEqual([]);
});

test.concurrent("a project that only the log still has can be forgotten", async ({ onTestFinished }) => {
  const { home, secret, shared } = await setUp(onTestFinished, "/home/dev/zanzibar");
  await home.run(["export", shared]);
  rmSync(secret.path);
  rmSync(home.path("ccrecall/archive.db"));
  await home.run(["sync"]);
  expect(await home.run(["forget", "--project", "Zanzibar", "--yes"])).toMatchObject({ exitCode: 0 });
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
  await home.run(["import", shared]);
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
  expect(readDay(home, "2026-03-03")).toContain("quokka");
});

test("retention drops old raw text and keeps the log, which search then answers from", async () => {
  const home = createHome();
  setClock(home, "2026-03-20T12:00Z");
  home.write("ccrecall/config.json", '{"retentionDays": 7}');
  startSession(home, { id: "old" }).turn("2026-03-02T10:00Z", "feed the quokka", "Fed.", [
    { run: "feed", output: "numbat" },
  ]);
  startSession(home).turn("2026-03-19T10:00Z", "recent", "Done.", [{ run: "feed", output: "wombat" }]);
  for (let run = 0; run < 2; run++) await home.run(["sync", "--no-llm"]);
  expect(findBytes(ourFolders(home), "numbat")).toEqual([]);
  expect((await home.json(["search", "--raw", "wombat"])).hits).toHaveLength(1);
  expect((await home.json(["search", "quokka"])).hits).toMatchObject([{ session: "old" }]);
  expect((await home.json(["cost"])).rows).toHaveLength(2);
});
