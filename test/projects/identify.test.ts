import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { normalizeRemote } from "../../lib/projects/checkout.ts";
import { createRepository } from "../support/git.ts";
import { startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

async function projectsOf(home, folders, steps = {}) {
  const sessions = folders.map((cwd) =>
    startSession(home, { cwd }).turn("2026-03-02T10:00Z", "work", "Done.", steps[cwd]),
  );
  await home.run(["sync", "--no-llm"]);
  const listed = (await home.json(["sessions"])).sessions;
  return sessions.map(({ id }) => listed.find(({ session }) => session === id).project);
}

test("worktrees and clones are one project, also once deleted, and namesakes are two @slow", async () => {
  const home = createHome();
  const api = await createRepository(home, "work/api", "https://dev:hunter2@example.com/acme/api.git");
  const clone = await createRepository(home, "second", "git@example.com:acme/api");
  const namesake = await createRepository(home, "hobby/api", "git@example.com:mine/api.git");
  const worktree = join(home.root, "hotfix");
  await api.git("worktree", "add", worktree);
  mkdirSync(join(api.path, "src"));
  const folders = [join(api.path, "src"), worktree, clone.path, namesake.path];
  expect(await projectsOf(home, folders.slice(0, 3))).toEqual(["api", "api", "api"]);
  expect(await projectsOf(home, folders.slice(3))).toEqual(["mine/api"]);
  expect((await home.json(["projects", "--project", "api"])).projects).toMatchObject([{ project: "api" }]);
  rmSync(worktree, { recursive: true });
  await api.git("remote", "set-url", "origin", "git@work-alias:acme/renamed.git");
  expect(await projectsOf(home, [worktree, api.path])).toEqual(["api", "api"]);
});

test("folders that are gone are joined by their layout and by where they pushed", async () => {
  const home = createHome();
  const push = [{ run: "git push", output: "To example.com:acme/shop.git\n   1a2b3c4..5d6e7f8  main -> main" }];
  const folders = ["/gone/shop", "/gone/shop/.claude/worktrees/fix", "/gone/copy", "/gone/other"];
  expect(await projectsOf(home, folders, { "/gone/shop": push, "/gone/copy": push })).toEqual([
    "shop",
    "shop",
    "shop",
    "other",
  ]);
});

test.each([
  "ssh://git@Example.com:22/acme/api.git",
  "https://u:p@example.com/acme/api/",
  "https://user:pass/word@example.com/acme/api",
  "git@example.com:/acme/api.git",
  "example.com/acme/api",
  "https://example.com/acme/api/pull/7",
])("%s names the same repository", (url) => expect(normalizeRemote(url)).toBe("example.com/acme/api"));

test("an owner whose name is a number is not taken for a port", () => {
  expect(normalizeRemote("git@example.com:1024/api.git")).toBe("example.com/1024/api");
});
