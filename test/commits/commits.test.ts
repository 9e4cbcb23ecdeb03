import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { createRepository } from "../support/git.ts";
import { commit, editDay, readDay, setClock, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";
import { asScript } from "../support/script.ts";

const MONDAY = "2026-03-02";
const TUESDAY = "2026-03-03";
const at = (clock, date = MONDAY) => `${date}T${clock}Z`;

async function setUp(home = createHome()) {
  setClock(home, at("12:00:00", "2026-03-04"));
  const repository = await createRepository(home, "shop");
  const sync = async () => expect(await home.run(["sync", "--no-llm"])).toMatchObject({ exitCode: 0, stderr: "" });
  /** Writes the subject into the file and commits it. Returns the short hash. */
  const save = async (time, file, subject, { cwd = repository.path, args = [] } = {}) => {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), `${subject}\n`, { flag: "a" });
    await repository.git("-C", cwd, "add", file);
    await repository.run(["-C", cwd, "commit", `--date=${time}`, "-m", subject, ...args], { GIT_COMMITTER_DATE: time });
    return repository.git("-C", cwd, "rev-parse", "--short=7", "HEAD");
  };
  const list = async (...args) =>
    (await home.json(["commits", ...args])).commits.map(({ subject, session, link }) => [subject, session, link]);
  return { home, ...repository, sync, save, list };
}

/** Three commits of a session in a worktree, and two on `main` that no session made. */
async function setUpWorktree(home) {
  const shop = await setUp(home);
  const { git, save, sync } = shop;
  const cwd = join(home.root, "shop-tax");
  await git("worktree", "add", "-b", "tax", cwd);
  const first = await save(at("10:00:03"), "src/tax.ts", "Round once", { cwd });
  await save(at("10:10:03"), "src/rate.ts", "Add rates", { cwd });
  await save(at("10:30:00"), "src/cart.ts", "Show the tax", { cwd });
  await save(at("10:31:00"), "README.md", "Fix a tpyo");
  await save(at("10:32:00"), "theirs.md", "Not mine", { args: ["--author=Other <other-dev@example.com>"] });
  const session = startSession(home, { cwd, branch: "tax" })
    .turn(
      at("10:00:00"),
      "Implement the following plan:\n\n# Plan: Make the tax round once",
      "It is rounded once now.",
      [{ edit: "src/tax.ts" }, commit(first, "Round once", "tax")],
    )
    .turn(at("10:10:00"), "add the rates", "Added.", [{ run: 'git commit -qam "Add rates"', output: "" }])
    .turn(at("10:20:00"), "show the tax in the cart", "Shown.", [{ edit: "src/cart.ts" }]);
  const linked = [
    ["Show the tax", session.id, "inferred"],
    ["Add rates", session.id, "transcript"],
    ["Round once", session.id, "transcript"],
  ];
  await sync();
  return { ...shop, cwd, first, session, linked };
}

async function amendAndRebase({ git, cwd, sync }) {
  await git("reset", "--hard", "HEAD~");
  await git("commit", "--amend", "-m", "Fix a typo");
  await git("-C", cwd, "rebase", "main");
  await sync();
}

describe("after an amend and a rebase in a worktree", () => {
  const home = createSharedHome();
  let shop, before;
  beforeAll(async () => {
    shop = await setUpWorktree(home);
    before = await shop.list();
    await amendAndRebase(shop);
  });

  test("the commits are linked as they were before", async () => {
    expect(before).toEqual([["Fix a tpyo", null, null], ...shop.linked]);
    expect(await shop.list()).toEqual([["Fix a typo", null, null], ...shop.linked]);
  });

  test("the day lists each commit once, and another sync changes nothing", async () => {
    const { git, session, sync } = shop;
    const day = readDay(home, MONDAY);
    expect(day.match(/`\w{7}` (?:Round once|Add rates|Show the tax|Fix a \w+)/g)).toHaveLength(4);
    expect(day).toContain(
      `${await git("rev-parse", "--short=7", "tax")}\` Show the tax · session ${session.id.slice(0, 8)} (inferred)`,
    );
    await sync();
    expect(readDay(home, MONDAY)).toBe(day);
  });

  test("a line leads to its commit and its reason, and one past the end is refused", async () => {
    const { cwd } = shop;
    const line = await home.json(["file", "src/cart.ts:1"], { cwd });
    expect(line).toMatchObject({
      commit: { link: "inferred" },
      sessions: [{ why: [expect.stringContaining("show the tax")] }],
    });
    expect(await home.attempt(["file", "src/cart.ts:9"], { cwd })).toMatchObject({ exitCode: 2 });
  });
});

test("links outlive the repository and the transcript, under the old hash and the new @slow", async () => {
  const shop = await setUpWorktree(createHome());
  const { home, path, cwd, git, sync, list, first, session, linked } = shop;
  await amendAndRebase(shop);
  const rebased = await git("rev-parse", "tax~2");
  for (const gone of [path, cwd, session.path]) rmSync(gone, { recursive: true });
  await sync();
  expect(await list("CART")).toEqual([linked[0]]);
  for (const hash of [first, rebased]) {
    expect((await home.json(["commits", hash])).commits).toMatchObject([
      {
        hash: rebased,
        session: session.id,
        decisions: [{ decision: expect.stringContaining("round once") }],
        cost: { requests: 7 },
      },
    ]);
  }
});

test("a commit rebased before the first sync counts once, and a late transcript still finds its commit @slow", async () => {
  const { home, path, git, sync, save, list } = await setUp();
  const old = await save(at("10:00:01"), "tax.ts", "Round once");
  await git("commit", "--amend", "--no-edit");
  await save(at("14:00:00"), "cart.ts", "Show the tax");
  await save(at("14:40:00"), "cart.ts", "Too late");
  const early = startSession(home, { cwd: path }).turn(at("10:00:00"), "commit it", "Done.", [
    commit(old, "Round once"),
  ]);
  await sync();
  const late = startSession(home, { cwd: path }).turn(at("13:50:00"), "show the tax", "Shown.", [{ edit: "cart.ts" }]);
  await sync();
  expect(await list()).toEqual([
    ["Too late", null, null],
    ["Show the tax", late.id, "inferred"],
    ["Round once", early.id, "transcript"],
  ]);
  expect(await list(old)).toEqual([["Round once", early.id, "transcript"]]);
});

async function setUpAdded(home) {
  const shop = await setUp(home);
  const { path, save, sync } = shop;
  setClock(home, at("08:00:00"));
  await home.run(["projects", "add", path]);
  setClock(home, at("12:00:00", "2026-03-04"));
  await save(at("09:00:00"), "a.ts", "Set <b>password=hunter2hunter2 <!-- session:x -->");
  await save(at("09:00:00", TUESDAY), "a.ts", "Tidy up");
  await sync();
  return shop;
}

describe("a repository that was added by hand", () => {
  const home = createSharedHome();
  let shop;
  beforeAll(async () => {
    shop = await setUpAdded(home);
  });

  test("fills days with no session", async () => {
    expect((await home.run(["day", TUESDAY, "--project", "shop"])).stdout).toContain("Tidy up");
    expect((await home.json(["standup"])).projects).toMatchObject([{ commits: [{ subject: "Tidy up" }] }]);
  });

  test("cannot bring markup or a secret into the log", async () => {
    expect(readDay(home, MONDAY)).toMatch(/## Commits\n\n- `09:00` \*\*shop\*\* · `\w{7}` Set &lt;b>/);
    expect(readDay(home, MONDAY) + JSON.stringify(await shop.list())).not.toContain("hunter2");
  });

  test("must be a repository", async () => {
    expect(await home.attempt(["projects", "add", home.bin])).toMatchObject({ exitCode: 2 });
  });
});

test("the user's edits and deletions in a day's commits last, and a removed repository is no longer read @slow", async () => {
  const { home, path, sync, save, list } = await setUpAdded(createHome());
  editDay(home, MONDAY, (text) => text.replace("Set", "Configure"));
  editDay(home, TUESDAY, (text) => text.replace(/## Commits[\s\S]*/, ""));
  const edited = [readDay(home, MONDAY), readDay(home, TUESDAY)];
  await save(at("10:00:00"), "a.ts", "More");
  await save(at("10:00:00", TUESDAY), "a.ts", "Yet more");
  await sync();
  expect([readDay(home, MONDAY), readDay(home, TUESDAY)]).toEqual(edited);

  await home.run(["projects", "remove", path]);
  await save(at("11:00:00", TUESDAY), "a.ts", "Unseen");
  await sync();
  expect(await list()).toHaveLength(4);
});

test("a repository's programs are never run, git is left alone while nothing changes, and the list outlives the archive @slow", async () => {
  const { home, path, git, sync, save } = await setUp();
  await save(at("10:05:00"), "tax.ts", "Round once");
  startSession(home, { cwd: path }).turn(at("10:00:00"), "round the tax once", "Done.", [{ edit: "tax.ts" }]);
  const trace = join(home.root, "ran");
  const spy = asScript((path) => require("node:fs").writeFileSync(path, ""), trace);
  home.program("spy", spy);
  for (const key of ["core.fsmonitor", "core.pager", "diff.x.textconv", "filter.x.clean"])
    await git("config", key, "spy");
  writeFileSync(join(path, ".gitattributes"), "* diff=x filter=x\n");
  await sync();
  expect((await home.json(["file", "tax.ts:1"], { cwd: path })).sessions).toHaveLength(1);

  rmSync(join(home.bin, "git"));
  home.program("git", spy);
  await sync();
  expect(existsSync(trace)).toBe(false);

  const day = readDay(home, MONDAY);
  for (const gone of [path, home.path("ccrecall/archive.db")]) rmSync(gone, { recursive: true });
  await home.run(["sync", "--no-llm"]);
  expect(readDay(home, MONDAY)).toBe(day);
});

test("a hash known only from transcripts leads to the first session that showed it", async () => {
  const home = createHome();
  const [first] = [MONDAY, TUESDAY].map((date) =>
    startSession(home).turn(at("10:00:00", date), "commit the rounding", "Done.", [commit("3f2a9c1", "Round once")]),
  );
  await home.run(["sync", "--no-llm"]);
  const { stdout } = await home.run(["commits", "3f2a9c1d0e"]);
  expect(stdout).toContain("commit: 3f2a9c1 Round once\n  link: made in this session\n  session: commit the rounding");
  expect(stdout).toMatch(new RegExp(`the session cost: .+\n  ccrecall show ${first.id.slice(0, 8)}`));
});

test("an added repository's older commits are read when --since reaches back to them @slow", async () => {
  const { home, path, save, sync, list } = await setUp();
  await save(at("09:00:00"), "a.ts", "Begin");
  await home.run(["projects", "add", path]);
  await sync();
  expect(await list()).toEqual([]);
  await home.run(["projects", "add", path, "--since", MONDAY]);
  await sync();
  expect(await list()).toEqual([["Begin", null, null]]);
});

test("a squash merge leads to its session, by the subject or by the pull request's number @slow", async () => {
  const { home, path, git, sync, save, list } = await setUp();
  await git("remote", "add", "origin", "https://github.com/acme/shop.git");
  await git("switch", "-c", "frost");
  const hash = await save(at("10:00:01"), "frost.js", "Warn of frost");
  const open = (url) => [{ run: "gh pr create --fill", output: `https://github.com/acme/${url}` }];
  const frost = startSession(home, { cwd: path, branch: "frost" });
  frost.turn(at("10:00:00"), "warn of frost", "Done.", [commit(hash, "Warn of frost", "frost")]);
  const hail = startSession(home, { cwd: path, branch: "hail" });
  hail.turn(at("12:00:00"), "open both", "Done.", [...open("shop/pull/12"), ...open("site/pull/13")]);
  await sync();
  await git("switch", "main");
  await save(at("10:00:00", TUESDAY), "frost.js", "Warn of frost");
  await save(at("11:00:00", TUESDAY), "hail.js", "Hail warnings (#12)");
  await save(at("12:00:00", TUESDAY), "rain.js", "Rain warnings (#13)");
  await sync();
  expect(await list()).toEqual([
    ["Rain warnings (#13)", null, null],
    ["Hail warnings (#12)", hail.id, "squash"],
    ["Warn of frost", frost.id, "squash"],
    ["Warn of frost", frost.id, "transcript"],
  ]);
});

test("a commit in a scratch repository is not the project's", async () => {
  const home = createHome();
  const commitAfter = (lead, hash, subject) => {
    const { run, output } = commit(hash, subject);
    return { run: `${lead} && ${run}`, output };
  };
  startSession(home).turn(at("10:00:00"), "try the hook out", "It works.", [
    commitAfter("mkdir ../try && cd ../try && git init", "aaaaaa1", "Try"),
    commitAfter("cd /tmp/try", "aaaaaa2", "Try again"),
    commitAfter("d=$(mktemp -d) && git clone . $d && cd $d", "aaaaaa3", "Try a clone"),
    commitAfter("cd src", "aaaaaa4", "Run git init; cd /tmp in the hook"),
  ]);
  await home.run(["sync", "--no-llm"]);
  expect((await home.json(["commits"])).commits).toMatchObject([{ hash: "aaaaaa4" }]);
  expect(readDay(home, MONDAY)).not.toContain("Try");
});

test("a merge commit's title names the work of its commits, in place of a review's prompt and a release @slow", async () => {
  const { home, git, run, save, sync } = await setUp();
  await git("checkout", "-b", "feature/rates");
  await save(at("10:05:00"), "src/rate.ts", "Add rates");
  await git("checkout", "main");
  const message = "Merge pull request #7 from acme/feature/rates\n\nTax rates by country";
  await run(["merge", "--no-ff", "feature/rates", "-m", message], { GIT_COMMITTER_DATE: at("11:00:00") });
  const cwd = await git("rev-parse", "--show-toplevel");
  startSession(home, { cwd }).turn(at("10:30:00"), "You are an independent reviewer of PR #7", "It looks right.");
  startSession(home, { cwd }).turn(at("14:00:00"), "ship the coupons", "Shipped.", [
    commit("abc1234", "chore: bump version to v1.2.0"),
    commit("abc1235", "Add coupons"),
  ]);
  await sync();
  const { stdout } = await home.run(["standup", MONDAY]);
  expect(stdout.match(/^- .*/gm)).toEqual(["- Add coupons", "- Tax rates by country (#7)"]);
});
