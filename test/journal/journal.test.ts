import { appendFileSync, cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editDay, readDay, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

// Commit f0bb9f3 wrote the fixture from the sessions below. One entry was deleted, one session and the word "bluebird"
// were forgotten, the file of March 3 was away for one sync, and /tmp/website was added as a repository.
const FIXTURE = join(import.meta.dirname, "../fixtures/line-files");
const STARTS = { kept: "02T09", deleted: "02T10", forgotten: "02T11", away: "03T09" };

const sync = (home) => home.run(["sync", "--no-llm"]);
const listLineFiles = (folder) => readdirSync(folder).filter((name) => name.endsWith(".txt"));

function openOldHome() {
  const home = createHome();
  cpSync(join(FIXTURE, "ccrecall"), home.path("ccrecall"), { recursive: true });
  for (const [id, start] of Object.entries(STARTS))
    startSession(home, { id }).turn(`2026-03-${start}:00Z`, `mend the ${id} part for bluebird`);
  return home;
}

test("the line files of the first release move into the journal once, and still count @slow", async () => {
  const home = openOldHome();
  await sync(home);
  expect(listLineFiles(home.path("ccrecall"))).toEqual([]);
  expect(readDay(home, "2026-03-02").match(/(?<=` )mend .*/g)).toEqual(["mend the kept part for (forgotten)"]);
  expect((await home.attempt(["projects", "remove", "elsewhere"])).stderr).toContain("repositories: /tmp/website.");

  // A kill before the line files were removed.
  const journal = home.read("ccrecall/journal.jsonl");
  cpSync(join(FIXTURE, "ccrecall"), home.path("ccrecall"), { recursive: true });
  await sync(home);
  expect(home.read("ccrecall/journal.jsonl")).toBe(journal);
});

test("an export of the first release is restored with its decisions, and with the day that had been away @slow", async () => {
  const home = createHome();
  await home.run(["import", join(FIXTURE, "export")]);
  expect(readDay(home, "2026-03-02").match(/session:\w+/g)).toEqual(["session:kept"]);
  expect(readDay(home, "2026-03-03")).toContain("session:away");
  startSession(home).turn("2026-03-04T09:00Z", "ask bluebird");
  await sync(home);
  expect(readDay(home, "2026-03-04")).toContain("ask (forgotten)");

  const journal = home.read("ccrecall/journal.jsonl");
  await home.run(["import", join(FIXTURE, "export")]);
  expect(home.read("ccrecall/journal.jsonl")).toBe(journal);
});

test("an export into a folder of the first release leaves a journal in place of its line files", async () => {
  const home = openOldHome();
  const backup = join(home.root, "backup");
  cpSync(join(FIXTURE, "export"), backup, { recursive: true });
  await home.run(["export", backup]);
  const folder = join(backup, readdirSync(backup)[0]);
  expect(listLineFiles(folder)).toEqual([]);
  expect(readdirSync(folder)).toContain("journal.jsonl");
});

test("a torn last line costs no other record @slow", async () => {
  const home = openOldHome();
  await sync(home);
  appendFileSync(home.path("ccrecall/journal.jsonl"), '{"kind":"deleted","time":17');
  editDay(home, "2026-03-02", (text) => text.replace(/- .*session:kept.*\n.*\n/, ""));
  await sync(home);
  rmSync(home.path("ccrecall/archive.db"));
  await sync(home);
  expect(readDay(home, "2026-03-02")).not.toContain("session:");
});
