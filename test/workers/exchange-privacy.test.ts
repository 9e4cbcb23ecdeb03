import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { addClaude, commit, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const DAY = "2026-03-02";
/** A model whose Daily Summary gives away what it was told. */
const ECHO = `(reply, material) => ({ result: JSON.stringify({ ...reply, takeaway: /zanzibar/i.test(material) ? "Zanzibar work" : "Other work" }) })`;

const addSecret = (home) =>
  startSession(home, { id: "secret", cwd: "/home/dev/bluebird", branch: "feat/x" })
    .turn(`${DAY}T10:00Z`, "plan the zanzibar deal", "Planned.", [commit("1a2b3c4", "Add zanzibar")])
    .turn(`${DAY}T11:00Z`, "go on");
const addKept = (home) =>
  startSession(home, { id: "kept", cwd: "/home/dev/api", branch: "feat/y" })
    .turn(`${DAY}T14:00Z`, "feed the quokka")
    .turn(`${DAY}T15:00Z`, "brush the numbat")
    .turn(`${DAY}T17:00Z`, "wash the wombat");

async function createMachine(whenFinished, ...sessions) {
  const home = createHome({}, whenFinished);
  addClaude(home).behave(ECHO);
  setClock(home, "2026-03-05T12:00Z");
  for (const add of sessions) add(home);
  const run = async (...args) => expect(await home.run(args)).toMatchObject({ exitCode: 0 });
  if (sessions.length > 0) await run("sync", "--backfill", "all");
  return { home, run, shared: join(home.root, "shared") };
}

test.concurrent("a backup that is the only copy loses what is forgotten, and nothing else", async ({
  onTestFinished,
}) => {
  const { home, run, shared } = await createMachine(onTestFinished, addSecret, addKept);
  await run("export", shared);
  await run("forget", "--session", "secret", "--yes");
  for (const name of ["projects", "work-timeline", "ccrecall/archive.db"]) rmSync(home.path(name), { recursive: true });
  await run("forget", "--match", "numbat", "--yes");
  await run("export", shared);

  for (const word of ["zanzibar", "numbat"]) expect(findBytes([shared], word)).toEqual([]);
  const backup = join(shared, readdirSync(shared)[0]);
  expect(readFileSync(join(backup, `timeline/${DAY}.md`), "utf8")).toContain("Summary of feed the quokka");
  expect(readdirSync(join(backup, "timeline/threads"))).toHaveLength(1);
  expect(readdirSync(join(backup, "sessions"))).toEqual(["kept.jsonl"]);
});

test.concurrent("a new machine restores the summaries that are left, and nothing forgotten", async ({
  onTestFinished,
}) => {
  const { home, run, shared } = await createMachine(onTestFinished, addSecret, addKept);
  const older = join(home.root, "older");
  await run("export", older);
  await run("forget", "--session", "secret", "--yes");
  await run("forget", "--session", "kept", "--match", "wombat", "--yes");
  await run("export", shared);

  const fresh = await createMachine(onTestFinished);
  cpSync(home.path("projects"), fresh.home.path("projects"), { recursive: true });
  for (const backup of [shared, older]) {
    await fresh.run("import", backup);
    expect(readDay(fresh.home, DAY)).toMatch(/Summary of feed the quokka[\s\S]*Summary of brush the numbat/);
    for (const word of ["zanzibar", "wash the wombat"]) expect(findBytes(ourFolders(fresh.home), word)).toEqual([]);
  }
});

test.concurrent("another machine's Daily Summary does not bring a forgotten session back", async ({
  onTestFinished,
}) => {
  const desk = await createMachine(onTestFinished, addSecret);
  const laptop = await createMachine(onTestFinished);
  addKept(laptop.home);
  await desk.run("export", desk.shared);
  await laptop.run("import", desk.shared);
  await laptop.run("sync", "--backfill", "all");
  expect(readDay(laptop.home, DAY)).toContain("Zanzibar work");
  await laptop.run("export", desk.shared);
  await desk.run("forget", "--session", "secret", "--yes");
  await desk.run("import", desk.shared);
  expect(readDay(desk.home, DAY)).toContain("quokka");
  expect(findBytes(ourFolders(desk.home), "zanzibar")).toEqual([]);
});

test.concurrent("a project that is excluded later leaves both kinds of export", async ({ onTestFinished }) => {
  const addMixed = (home) => {
    startSession(home, { id: "mixed", cwd: "/home/dev/api" }).turn(`${DAY}T19:00Z`, "pet the quoll");
    startSession(home, { id: "mixed", cwd: "/home/dev/bluebird" }).turn(`${DAY}T20:00Z`, "more zanzibar");
  };
  const { run, shared } = await createMachine(onTestFinished, addSecret, addKept, addMixed);
  const folders = [join(shared, "backup"), join(shared, "vault")];
  for (const excluded of ["other", "bluebird"]) {
    await run("config", "set", "excludedProjects", excluded);
    await run("export", folders[0]);
    await run("export", "--obsidian", folders[1]);
  }
  for (const word of ["zanzibar", "bluebird"]) expect(findBytes(folders, word)).toEqual([]);
  for (const folder of folders) expect(findBytes([folder], "quokka")).not.toEqual([]);
});

test.concurrent("a vault loses a forgotten session, but not what the user wrote below it", async ({
  onTestFinished,
}) => {
  const { run, shared } = await createMachine(onTestFinished, addSecret, addKept);
  const note = join(shared, `sessions/${DAY}-secret.md`);
  await run("export", "--obsidian", shared);
  appendFileSync(note, "Ring the wallaby.\n");
  await run("forget", "--session", "secret", "--yes");
  await run("export", "--obsidian", shared);
  expect(findBytes([shared], "zanzibar")).toEqual([]);
  expect(readFileSync(note, "utf8")).toMatch(/^<!--.*-->\nRing the wallaby.\n$/);
  expect(readdirSync(join(shared, "projects"))).toEqual(["api.md"]);
});
