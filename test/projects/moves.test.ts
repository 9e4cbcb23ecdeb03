import { cpSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepository } from "../support/git.ts";
import { commit, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const sync = (home) => home.run(["sync", "--no-llm"]);
const work = (home, cwd, day, prompt = "work", steps = [], branch = "main") =>
  startSession(home, { cwd, branch }).turn(`2026-03-0${day}T10:00Z`, prompt, "Done.", steps);
const countSessions = async (home) =>
  Object.fromEntries((await home.json(["projects"])).projects.map(({ project, sessions }) => [project, sessions]));
const search = async (home, ...args) => (await home.json(["search", ...args])).hits;

function move(home, from, to) {
  renameSync(join(home.root, from), join(home.root, to));
  return join(home.root, to);
}

async function rebuild(home) {
  for (const name of ["archive.db", "archive.db-wal", "archive.db-shm", "backups"])
    rmSync(home.path(`ccrecall/${name}`), { recursive: true, force: true });
  await sync(home);
}

async function makeCommit({ git }, subject) {
  await git("commit", "--allow-empty", "-m", subject);
  return commit(await git("rev-parse", "--short", "HEAD"), subject);
}

test.each([undefined, "git@example.com:me/garden.git"])(
  "a renamed folder is one project (%s) @slow",
  async (remote) => {
    const home = createHome();
    work(home, (await createRepository(home, "gardn", remote)).path, 2, "Add the frost warning");
    await sync(home);
    const garden = move(home, "gardn", "garden");
    work(home, garden, 3);
    await sync(home);
    expect(await countSessions(home)).toEqual({ garden: 2 });
    expect((await search(home, "frost", "--project", "garden"))[0].resume).toContain(`cd '${garden}' &&`);
    await rebuild(home);
    expect(await countSessions(home)).toEqual({ garden: 2 });
  },
);

test("a folder that moved before the first sync is known by its commit, and copies of a template stay apart", async () => {
  const home = createHome();
  const old = await createRepository(home, "gardn");
  cpSync(old.path, join(home.root, "orchard"), { recursive: true });
  work(home, old.path, 2, "work", [await makeCommit(old, "Warn of frost")]);
  work(home, move(home, "gardn", "garden"), 3);
  work(home, join(home.root, "orchard"), 4);
  await sync(home);
  expect(await countSessions(home)).toEqual({ garden: 2, orchard: 1 });
});

test("two repositories that had one path in turn are two projects, until they are merged @slow", async () => {
  const home = createHome();
  const first = await createRepository(home, "work/app");
  await makeCommit(first, "Only in the first");
  work(home, first.path, 2);
  await sync(home);
  rmSync(first.path, { recursive: true });
  work(home, (await createRepository(home, "work/app")).path, 3);
  await sync(home);
  expect(await countSessions(home)).toEqual({ app: 1, "work/app": 1 });
  await home.run(["projects", "merge", "work/app", "app"]);
  expect(await countSessions(home)).toEqual({ app: 2 });
});

test("a submodule and a deleted worktree belong to their repository, and a mere namesake does not @slow", async () => {
  const home = createHome();
  const [shop, theme] = [await createRepository(home, "shop"), await createRepository(home, "theme")];
  const add = ["-c", "protocol.file.allow=always", "submodule", "add", theme.path, "vendor/theme"];
  await shop.run(add, { PATH: "/usr/bin:/bin" });
  await shop.git("branch", "fix-cart");
  work(home, join(shop.path, "vendor/theme"), 2);
  work(home, `${shop.path}-hotfix`, 3, "work", [], "fix-cart");
  work(home, `${shop.path}-web`, 4);
  await sync(home);
  expect(await countSessions(home)).toEqual({ shop: 2, "shop-web": 1 });
});

test("a merge holds for every reader, through a rebuild and on another machine @slow", async () => {
  const home = createHome();
  for (const day of [2, 3]) work(home, "/gone/gardn", day, "Add the frost warning", [], "frost-warning");
  work(home, "/gone/garden", 4);
  await sync(home);
  await home.run(["task", "add", "Order seeds", "--project", "gardn"]);
  await home.run(["remember", "Tulips go by the wall", "--project", "gardn"]);
  expect((await home.attempt(["projects", "merge", "gard", "garden"])).exitCode).toBe(2);
  await home.run(["projects", "merge", "gardn", "garden"]);

  const expectMerged = async (each) => {
    const inGarden = (...args) => each.json([...args, "--project", "garden"]);
    expect(await countSessions(each)).toEqual({ garden: 3 });
    expect((await inGarden("search", "frost")).hits[0].project).toBe("garden");
    expect((await inGarden("search", "tulips")).hits).toMatchObject([{ project: "garden" }]);
    expect((await inGarden("task", "list")).tasks).toMatchObject([{ projectName: "garden" }]);
    expect((await inGarden("threads", "--since", "2026-03-01")).threads).toMatchObject([{ projects: ["garden"] }]);
  };
  await expectMerged(home);
  await rebuild(home);
  await expectMerged(home);
  const [other, folder] = [createHome(), join(home.root, "export")];
  await home.run(["export", folder]);
  await other.run(["import", folder]);
  await expectMerged(other);
}, 60_000);

test.each([
  ["privateProjects", "diary", "clients/diary", "clients/notes", "clients/notes"],
  ["excludedProjects", "diary", "clients/diary", "elsewhere/notes", "elsewhere/notes"],
  ["excludedProjects", "~/clients", "clients", "customers", "customers/diary"],
])("%s holds %s after a move and a rebuild @slow", async (setting, item, from, to, cwd) => {
  const home = createHome();
  mkdirSync(join(home.root, "elsewhere"));
  work(home, (await createRepository(home, "clients/diary")).path, 2, "Plan the zeppelin");
  await home.run(["config", "set", setting, item]);
  move(home, from, to);
  work(home, join(home.root, cwd), 3, "Paint the zeppelin");
  await sync(home);
  expect(await search(home, "zeppelin")).toEqual([]);
  await rebuild(home);
  expect(await search(home, "zeppelin")).toEqual([]);
  await home.run(["config", "unset", setting]);
  work(home, join(home.root, cwd), 4, "Fly the zeppelin");
  await sync(home);
  expect(await search(home, "zeppelin")).not.toEqual([]);
});

test.each(["excludedProjects", "privateProjects"])(
  "a project in %s by its parent folder stays hidden when only the log knows it @slow",
  async (setting) => {
    const home = createHome();
    work(home, (await createRepository(home, "clients/diary")).path, 2, "Plan the zeppelin");
    work(home, "/gone/garden", 2, "Add the frost warning");
    await sync(home);
    await home.run(["config", "set", setting, "~/clients"]);
    await sync(home);
    rmSync(home.path("projects"), { recursive: true });
    await rebuild(home);
    expect(await search(home, "frost")).not.toEqual([]);
    expect(await search(home, "zeppelin")).toEqual([]);
    expect((await home.run(["day", "2026-03-02"])).stdout).not.toContain("zeppelin");
    await home.run(["config", "unset", setting]);
    expect(await search(home, "zeppelin")).not.toEqual([]);
  },
);

test("two projects of one name keep their labels in a restore, whichever is imported first @slow", async () => {
  for (const order of [
    ["a", "b"],
    ["b", "a"],
  ]) {
    const [home, other] = [createHome(), createHome()];
    for (const id of order) {
      const session = startSession(home, { id: `${id.repeat(8)}-0000-4000-8000-000000000000`, cwd: `/gone/${id}/api` });
      session.turn("2026-03-02T10:00Z", `Plan the zeppelin in ${id}`, "Done.");
      await sync(home);
    }
    await home.run(["export", join(home.root, "export")]);
    await other.run(["import", join(home.root, "export")]);
    expect(await countSessions(other)).toEqual({ api: 1, [`${order[1]}/api`]: 1 });
  }
});

test("what is merged with a private project is private, and an excluded one is not merged @slow", async () => {
  const home = createHome();
  for (const name of ["diary", "notes", "client"]) work(home, `/gone/${name}`, 2, `Plan the zeppelin in ${name}`);
  await sync(home);
  await home.run(["config", "set", "privateProjects", "diary"]);
  await home.run(["config", "set", "excludedProjects", "client"]);
  expect((await home.attempt(["projects", "merge", "client", "notes"])).stderr).toContain("client is excluded");
  expect(await search(home, "zeppelin")).toMatchObject([{ project: "notes" }]);
  expect((await home.run(["projects", "merge", "diary", "notes"])).stdout).toContain("private");
  expect(await search(home, "zeppelin")).toEqual([]);
  await rebuild(home);
  expect(await search(home, "zeppelin")).toEqual([]);
});
