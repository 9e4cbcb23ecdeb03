import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createMachine, prepareMachine } from "../privacy/prepared-home.ts";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { commit, readDay, startSession } from "../support/history.ts";

const DAY = "2026-03-02";

const addSecret = (home) =>
  startSession(home, { id: "secret", cwd: "/home/dev/bluebird", branch: "feat/x" })
    .turn(`${DAY}T10:00Z`, "plan the zanzibar deal", "Planned.", [commit("1a2b3c4", "Add zanzibar")])
    .turn(`${DAY}T11:00Z`, "go on");
const addKept = (home) =>
  startSession(home, { id: "kept", cwd: "/home/dev/api", branch: "feat/y" })
    .turn(`${DAY}T14:00Z`, "feed the quokka", "Fed.", [{ edit: "hay.ts" }])
    .turn(`${DAY}T15:00Z`, "brush the numbat")
    .turn(`${DAY}T17:00Z`, "wash the wombat");

const copyMachine = await prepareMachine((home) => {
  addSecret(home);
  addKept(home);
});
const backupIn = (shared) => join(shared, readdirSync(shared)[0]);

test.concurrent("a backup that is the only copy loses what is forgotten, and nothing else", async ({
  onTestFinished,
}) => {
  const { home, run, shared } = copyMachine(onTestFinished);
  const backup = backupIn(shared);
  const threads = join(backup, "timeline/threads");
  const readThread = (slug) => readFileSync(join(threads, `${slug}.md`), "utf8");
  const [line] = readThread("other-work").match(/^- .*quokka.*session.*\n/m);
  appendFileSync(join(threads, "zanzibar-work.md"), line);
  const place = { cwd: "/gone", branch: "", root: "/gone", remote: null, keys: ["/gone"] };
  const lone = { hash: "abc1234", subject: "Pet the quoll", time: Date.parse(DAY), date: DAY, files: "", place };
  writeFileSync(join(backup, "commits.jsonl"), JSON.stringify(lone));

  await run("forget", "--session", "secret", "--yes");
  for (const name of ["projects", "work-timeline", "ccrecall/archive.db"]) rmSync(home.path(name), { recursive: true });
  for (const text of ["numbat", "edit"]) await run("forget", "--match", text, "--yes");
  await run("export", shared);

  for (const word of ["zanzibar", "bluebird", "numbat"]) expect(findBytes([shared], word)).toEqual([]);
  expect(readFileSync(join(backup, `timeline/${DAY}.md`), "utf8")).toContain("Summary of feed the quokka");
  expect(findBytes([threads], "quokka")).toHaveLength(2);
  expect(readdirSync(join(backup, "sessions"))).toEqual(["kept.jsonl"]);
  expect(findBytes([shared], '"action":"edit"')).toHaveLength(1);
  expect(findBytes([shared], "Pet the quoll")).toHaveLength(1);
});

test.concurrent("a vault and a new machine get what is left, and nothing forgotten @slow", async ({
  onTestFinished,
}) => {
  const { home, run, shared: older } = copyMachine(onTestFinished);
  const [newer, vault] = ["newer", "vault"].map((name) => join(home.root, name));
  const note = join(vault, `sessions/${DAY}-secret.md`);
  await run("export", "--obsidian", vault);
  appendFileSync(note, "Ring the wallaby.\n");
  appendFileSync(home.path("work-timeline/threads/zanzibar-work.md"), "\n## My notes\n\nRing Bob.\n");
  await run("forget", "--session", "secret", "--yes");
  await run("forget", "--session", "kept", "--match", "wombat", "--yes");
  await run("export", newer);
  await run("export", "--obsidian", vault);
  expect(findBytes([vault], "zanzibar")).toEqual([]);
  expect(readFileSync(note, "utf8")).toMatch(/^<!--.*-->\nRing the wallaby.\n$/);
  expect(readdirSync(join(vault, "projects"))).toEqual(["api.md"]);

  const fresh = createMachine(onTestFinished);
  cpSync(home.path("projects"), fresh.home.path("projects"), { recursive: true });
  for (const backup of [newer, older]) {
    await fresh.run("import", backup);
    expect(readDay(fresh.home, DAY)).toMatch(/Summary of feed the quokka[\s\S]*Summary of brush the numbat/);
    for (const word of ["zanzibar", "wash the wombat"]) expect(findBytes(ourFolders(fresh.home), word)).toEqual([]);
  }
  expect(fresh.home.read("work-timeline/threads/kept-notes.md")).toContain("Ring Bob.");
});

test.concurrent("another machine's export does not bring back what was forgotten here @slow", async ({
  onTestFinished,
}) => {
  const { home, run, shared } = copyMachine(onTestFinished);
  const laptop = createMachine(onTestFinished);
  startSession(laptop.home).turn(`${DAY}T20:00Z`, "pet the quoll and the dingo");
  await laptop.run("import", shared);
  await laptop.run("sync", "--backfill", "all");
  expect(readDay(laptop.home, DAY)).toMatch(/Zanzibar work[\s\S]*<!-- rollup/);
  await laptop.run("export", shared);
  await run("forget", "--session", "secret", "--yes");
  await run("forget", "--match", "dingo", "--yes");
  await run("import", shared);
  expect(readDay(home, DAY)).toContain("quoll");
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);

  const later = join(home.root, "later");
  await run("export", shared);
  await laptop.run("import", shared);
  await laptop.run("export", later);
  for (const word of ["zanzibar", "dingo"]) expect(findBytes([later], word)).toEqual([]);
});

test.concurrent("a project that is excluded later leaves both kinds of export @slow", async ({ onTestFinished }) => {
  const { home, run, shared } = copyMachine(onTestFinished);
  startSession(home, { id: "mixed", cwd: "/home/dev/api" }).turn(`${DAY}T19:00Z`, "pet the quoll");
  startSession(home, { id: "mixed", cwd: "/home/dev/bluebird" }).turn(`${DAY}T20:00Z`, "more zanzibar");
  const threads = join(backupIn(shared), "timeline/threads");
  cpSync(join(threads, "zanzibar-work.md"), join(threads, "an-older-name.md"));
  const folders = [shared, join(home.root, "vault")];
  for (const excluded of ["other", "bluebird"]) {
    home.write("ccrecall/config.json", JSON.stringify({ excludedProjects: [excluded] }));
    await run("export", folders[0]);
    await run("export", "--obsidian", folders[1]);
  }
  for (const word of ["zanzibar", "bluebird"]) expect(findBytes(folders, word)).toEqual([]);
  for (const folder of folders) expect(findBytes([folder], "quokka")).not.toEqual([]);
});

test.concurrent("a new machine excludes what the old one did, though the export names none of it @slow", async ({
  onTestFinished,
}) => {
  const { home, run, shared } = copyMachine(onTestFinished);
  const excludedProjects = ["Bluebird", "~/clients", "heron-*", "egret"];
  home.write("ccrecall/config.json", JSON.stringify({ excludedProjects }));
  await run("export", shared);
  for (const word of ["bluebird", "clients", "heron", "egret"]) expect(findBytes([shared], word)).toEqual([]);

  const fresh = createMachine(onTestFinished);
  const work = (cwd, prompt) => startSession(fresh.home, { cwd }).turn(`${DAY}T20:00Z`, prompt);
  work("/work/egret", "pet the quoll");
  await fresh.run("sync", "--no-llm");
  work("/work/bluebird", "more zanzibar");
  work(join(fresh.home.root, "clients/acme"), "bill zanzibar");
  work("/work/clients", "pet the dingo");
  const { stdout } = await fresh.run("import", shared);
  expect(stdout).toMatch(
    /Added to excludedProjects.* 2 hashed items.*\n.* 2 items .*could not be added.*records egret/,
  );
  expect(findBytes(ourFolders(fresh.home), "zanzibar")).toEqual([]);
  expect(readDay(fresh.home, DAY)).toMatch(/^(?=.*quoll)(?=.*dingo)/s);

  fresh.home.write("ccrecall/config.json", "{}");
  expect((await fresh.run("import", shared)).stdout).not.toContain("Added");
});

test.concurrent("imported exclusions hold behind symlinks, and when more are set @slow", async ({ onTestFinished }) => {
  const { home, run, shared } = copyMachine(onTestFinished);
  home.write("ccrecall/config.json", JSON.stringify({ excludedProjects: ["~/clients", "~/jobs/egret", "heron-*"] }));
  await run("export", shared);

  const fresh = createMachine(onTestFinished);
  symlinkSync(fresh.home.bin, join(fresh.home.root, "jobs"));
  fresh.home.env.HOME = join(fresh.home.root, "link");
  symlinkSync(fresh.home.root, fresh.home.env.HOME);
  await fresh.run("import", shared);
  await fresh.run("config", "set", "excludedProjects", "heron-*");
  startSession(fresh.home, { cwd: join(fresh.home.root, "clients/acme") }).turn(`${DAY}T20:00Z`, "bill the quoll");
  startSession(fresh.home, { cwd: join(fresh.home.bin, "egret") }).turn(`${DAY}T21:00Z`, "feed the quoll");
  await fresh.run("sync", "--no-llm");
  expect(findBytes(ourFolders(fresh.home), "quoll")).toEqual([]);

  await fresh.run("config", "unset", "excludedProjects");
  expect(fresh.home.read("ccrecall/config.json")).not.toContain("hashed");
});

test.concurrent("a machine that has lost its settings gets its exclusions back, and another is only told @slow", async ({
  onTestFinished,
}) => {
  const { home, run, shared } = copyMachine(onTestFinished);
  const laptop = createMachine(onTestFinished);
  await laptop.run("export", shared);
  await run("config", "set", "excludedProjects", "bluebird");
  await run("export", shared);
  expect((await laptop.run("import", shared)).stdout).toMatch(/has 1 item in excludedProjects that could not be added/);

  for (const name of ["config.json", "archive.db", "backups"])
    rmSync(home.path(`ccrecall/${name}`), { recursive: true });
  await run("export", shared);
  expect((await run("import", shared)).stdout).toContain("1 hashed item");
  await run("export", shared);
  expect(findBytes([shared], "zanzibar")).toEqual([]);
});

test.concurrent("a merge that was cut short is finished, in the backup too, and a lost log comes back @slow", async ({
  onTestFinished,
}) => {
  const { home, run, shared } = copyMachine(onTestFinished);
  const threads = home.path("work-timeline/threads");
  const killer = join(home.root, "kill.cjs");
  writeFileSync(
    killer,
    `const fs = require("node:fs"), { unlinkSync } = fs;
    fs.unlinkSync = (path) => path.endsWith("zanzibar-work.md") ? process.kill(process.pid, "SIGKILL") : unlinkSync(path);`,
  );
  const env = { NODE_OPTIONS: `--require "${killer}"` };
  expect((await home.attempt(["threads", "merge", "zanzibar-work", "other-work"], { env })).signal).toBe("SIGKILL");
  expect(findBytes([threads], "plan the zanzibar deal")).toHaveLength(2);
  await run("export", shared);
  for (const folder of [threads, join(backupIn(shared), "timeline/threads")])
    expect(readdirSync(folder)).toEqual(["other-work.md"]);

  await run("import", shared);
  rmSync(home.path("work-timeline"), { recursive: true });
  await run("import", shared);
  expect(readDay(home, DAY)).toMatch(/Zanzibar work[\s\S]*Summary of feed the quokka/);
  expect(readdirSync(threads)).toEqual(["other-work.md"]);
});
