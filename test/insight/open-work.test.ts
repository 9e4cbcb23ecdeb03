import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepository } from "../support/git.ts";
import { startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";
import { asScript } from "../support/script.ts";

const DAY = "2026-03-02";
const OPEN = ["Failing: `npm test`", "Not committed: tax.ts"];

/** A session in a worktree that left a failing test, one edit that git shows, and one that was undone. */
async function setUp() {
  const home = createHome();
  const shop = await createRepository(home, "shop");
  const cwd = join(home.root, "shop-tax");
  await shop.git("worktree", "add", "-b", "tax", cwd);
  writeFileSync(join(cwd, "tax.ts"), "round\n");
  startSession(home, { id: "tax", cwd, branch: "tax" }).turn(`${DAY}T10:00Z`, "round the tax", "Rounded.", [
    { edit: "tax.ts" },
    { edit: "undone.ts" },
    { run: "npm test", output: "1 failed", fails: true },
  ]);
  await home.run(["sync", "--no-llm"]);
  const listOpen = async () => (await home.json(["standup", DAY])).projects[0].open;
  return { home, ...shop, cwd, listOpen };
}

test("a commit in another terminal closes the edit and the failure, also if the file is changed again", async () => {
  const { home, git, cwd, listOpen } = await setUp();
  expect(await listOpen()).toEqual(OPEN);
  await git("-C", cwd, "add", ".");
  await git("-C", cwd, "commit", "-m", "Round once");
  writeFileSync(join(cwd, "tax.ts"), "other work\n");
  expect(await listOpen()).toEqual([]);
  expect((await home.json(["brief"], { cwd })).briefs).toMatchObject([{ failing: null, unfinished: [] }]);
});

test("other work on the trunk closes nothing, and a deleted branch leaves nothing open", async () => {
  const { git, cwd, listOpen } = await setUp();
  await git("commit", "--allow-empty", "-m", "Other work");
  expect(await listOpen()).toEqual(OPEN);
  await git("worktree", "remove", "--force", cwd);
  await git("branch", "-D", "tax");
  expect(await listOpen()).toEqual([]);
});

test("looking for edits runs none of the repository's programs", async () => {
  const { home, git, cwd, listOpen } = await setUp();
  await git("-C", cwd, "add", ".");
  const trace = join(home.root, "ran");
  home.program(
    "spy",
    asScript((path) => require("node:fs").writeFileSync(path, ""), trace),
  );
  for (const key of ["core.fsmonitor", "filter.a=b.clean", "filter.a=b.process"]) await git("config", key, "spy");
  writeFileSync(join(cwd, ".gitattributes"), "* filter=a=b\n");
  writeFileSync(join(cwd, "tax.ts"), "ROUND\n");
  expect(await listOpen()).toEqual(OPEN);
  expect(existsSync(trace)).toBe(false);
});
