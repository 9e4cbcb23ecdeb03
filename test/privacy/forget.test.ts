import { appendFileSync, cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { commit, editDay, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";
import { prepareMachine } from "./prepared-home.ts";

const addHistory = (cwd) => (home) => {
  startSession(home, { id: "secret", cwd, branch: "feat/x" })
    .turn("2026-03-02T10:00Z", "plan the Zanzibar_deal", "The ZANZIBAR_DEAL is planned.", [
      commit("1a2b3c4", "Add zanzibar_deal"),
      { run: "make", output: "no zanzibar_deal", fails: true },
    ])
    .turn("2026-03-02T11:00Z", "go on");
  startSession(home, { id: "kept", branch: "feat/x", cwd: "/home/dev/api" })
    .turn("2026-03-03T10:00Z", "feed the quokka")
    .turn("2026-03-03T11:00Z", "again");
};
const [inOneThread, inOwnProject] = await Promise.all(
  ["/home/dev/api", "/home/dev/zanzibar"].map((cwd) => prepareMachine(addHistory(cwd))),
);
const findSecret = (home) =>
  home.path(
    `projects/${readdirSync(home.path("projects"), { recursive: true }).find((name) => name.endsWith("secret.jsonl"))}`,
  );

test.concurrent.for([
  [["--session", "secret"], "@slow", inOneThread],
  [["--project", "/home/dev/zanzibar/"], "@slow", inOwnProject],
  [["--before", "2026-03-03"], "", inOneThread],
  [["--match", "zanzibar"], "@slow", inOneThread],
])(
  "forget %s leaves no byte, and no rebuild, fork or import brings it back %s",
  async ([options, , copy], { onTestFinished }) => {
    const { home, run, shared } = copy(onTestFinished);
    const older = join(home.root, "older");
    cpSync(shared, older, { recursive: true });
    cpSync(findSecret(home), startSession(home, { id: "fork" }).path);
    home.write("ccrecall/view.html", "Zanzibar");

    const { stdout, stderr } = await run("forget", ...options, "--yes");
    expect(stderr).toBe("");
    expect(stdout).toMatch(/in 1 session.\n.*secret/);
    expect(stdout).toContain(findSecret(home));
    expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);

    await run("export", shared);
    rmSync(home.path("ccrecall/archive.db"));
    await run("import", older);
    await run("sync", "--backfill", "all");
    expect(findBytes([...ourFolders(home), shared], "zanzibar")).toEqual([]);
    expect((await home.json(["search", "quokka"])).hits[0]).toMatchObject({
      session: "kept",
      summary: "Summary of feed the quokka",
    });
    expect(readdirSync(home.path("work-timeline/threads"))).toHaveLength(1);
  },
);

test.concurrent("a text is masked in the user's own words too, but never in our own fields @slow", async ({
  onTestFinished,
}) => {
  const { home, run } = inOneThread(onTestFinished);
  editDay(home, "2026-03-03", (text) => `${text}\nCall about Zanzibar_Deal in 2026.\n`);
  home.write("work-timeline/threads/zanzibar_deal.md", "A note of my own.\n");
  const { id } = (await home.json(["task", "add", "Get the zanzibar_deal done"])).task;
  await run("task", "done", id);

  home.write("work-timeline/2026-03-04.md", Buffer.from([0xff]));
  expect(await home.attempt(["forget", "--match", "zanzibar_deal", "--yes"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("not UTF-8"),
  });
  rmSync(home.path("work-timeline/2026-03-04.md"));
  await run("forget", "--match", "zanzibar_deal", "--yes");
  await run("sync");
  expect(readDay(home, "2026-03-02")).toMatch(/Summary of plan the \(forgotten/);
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);

  for (const text of ["done", "2026", "false"]) expect((await run("forget", "--match", text, "--yes")).stderr).toBe("");
  const [tasks] = readdirSync(home.path("ccrecall/tasks"));
  expect(home.read(`ccrecall/tasks/${tasks}`)).toMatch(/Get the \(forgotten\) \(forgotten\).*"status":"done"/s);
  expect(readDay(home, "2026-03-03")).toMatch(
    /^date: 2026-03-03$.*^# 2026-03-03 .*Call about \(forgotten\) in \(forgotten\)/ms,
  );
  expect(findBytes([home.path("work-timeline/threads")], "(forgotten)-03")).toEqual([]);
});

test.concurrent("a blank option or part of a name removes nothing @slow", async ({ onTestFinished }) => {
  const { home } = inOwnProject(onTestFinished);
  for (const [options, message] of [
    [["--project", "", "--before", "2027"], "--project is empty"],
    [["--session", " ", "--before", "2027"], "--session is empty"],
    [["--project", "zanzi"], "Did you mean zanzibar?"],
    [["--project", "/home/dev/zanzibar/docs"], "Did you mean zanzibar?"],
  ]) {
    const result = await home.attempt(["forget", ...options, "--yes"]);
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  }
});

test.concurrent("a thread's own notes stay, and what goes or is out of reach is named @slow", async ({
  onTestFinished,
}) => {
  const { home, run } = inOwnProject(onTestFinished);
  const threads = home.path("work-timeline/threads");
  for (const name of readdirSync(threads)) appendFileSync(join(threads, name), "\n## My notes\n\nRing Bob.\n");
  const noted = findBytes([threads], "Ring Bob").length;
  editDay(home, "2026-03-02", (text) => text.replace("<!-- rollup:", "Ring Al.\n\n<!-- rollup:"));
  home.write("work-timeline/threads/_registry.json", "{}");

  expect((await run("forget", "--session", "secret")).stdout).toMatch(
    /your edits.*\n {2}2026-03-02.md: Daily Summary\nNothing was removed/,
  );
  expect(readDay(home, "2026-03-02")).toContain("Zanzibar");
  expect((await run("forget", "--session", "secret", "--yes")).stdout).toContain("threads/_registry.json");
  await run("sync");
  expect(findBytes([threads], "Ring Bob")).toHaveLength(noted);
  expect(home.read("work-timeline/threads/kept-notes.md")).toContain("## My notes\n\nRing Bob.");
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
});

test.concurrent("a project that only the log still has can be forgotten @slow", async ({ onTestFinished }) => {
  const { home, run, shared } = inOwnProject(onTestFinished);
  rmSync(findSecret(home));
  rmSync(home.path("ccrecall/archive.db"));
  await run("forget", "--project", "Zanzibar", "--yes");
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
  await run("import", shared);
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
  expect(readDay(home, "2026-03-03")).toContain("quokka");
});

test("retention drops old raw text and keeps the log, which search then answers from @slow", async () => {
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

test("a forgotten project of another agent does not come back with the bookmark of its file @slow", async () => {
  const home = createHome();
  cpSync("test/fixtures/codex", join(home.root, ".codex"), { recursive: true });
  await home.run(["sync", "--no-llm"]);
  expect(findBytes(ourFolders(home), "acme-api")).not.toEqual([]);
  await home.run(["forget", "--project", "acme-api", "--yes"]);
  await home.run(["sync", "--no-llm"]);
  expect(findBytes(ourFolders(home), "acme-api")).toEqual([]);
});

test("a forgotten prompt leaves the later headlines that quoted it", async () => {
  const home = createHome();
  const session = startSession(home).turn("2026-03-02T09:00Z", "move the walrus invoices to cold storage");
  for (const hour of [10, 11, 12]) session.turn(`2026-03-02T${hour}:00Z`, "go on");
  await home.run(["sync", "--no-llm"]);
  expect(readDay(home, "2026-03-02").match(/Working on: move the walrus/g).length).toBeGreaterThanOrEqual(4);
  await home.run(["forget", "--session", session.id, "--match", "walrus", "--yes"]);
  expect(readDay(home, "2026-03-02")).toContain("go on");
  expect(readDay(home, "2026-03-02")).not.toMatch(/walrus|cold storage/);
});
