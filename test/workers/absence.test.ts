import { cpSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addClaude, editDay, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const [DAY, NEXT_DAY] = ["2026-03-02", "2026-03-03"];
const sync = (home, env = {}) => home.run(["sync", "--no-llm"], { env });
const sessionsIn = (text) => text.match(/(?<=session:)\w+/g) ?? [];
const withoutEntry = (session) => (text) => text.replace(new RegExp(`- .*session:${session} .*\\n(?: +- .*\\n)*`), "");
const threadOf = (home) => `work-timeline/threads/${readdirSync(home.path("work-timeline/threads"))[0]}`;

function readLog(home) {
  const names = readdirSync(home.path("work-timeline"), { recursive: true }).filter((name) => name.endsWith(".md"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(home.path(`work-timeline/${name}`), "utf8")]));
}

/** Two summarised days with one thread, from which the user took the entry of session "two". */
async function createHistory() {
  const home = createHome();
  const claude = addClaude(home);
  claude.behave((reply) => {
    const threads = [{ name: "Tax", items: [1] }];
    const states = [{ n: 1, state: "The tax is mended.", decisions: [], open: [] }];
    return { result: JSON.stringify({ ...reply, threads, states }) };
  });
  const starts = { one: `${DAY}T10:00Z`, two: `${DAY}T11:00Z`, three: `${NEXT_DAY}T10:00Z` };
  for (const [id, time] of Object.entries(starts))
    startSession(home, { id, branch: "fix/tax" }).turn(time, `tax ${id}`);
  await home.run(["sync", "--backfill", "all", "--yes"]);
  home.write(threadOf(home), withoutEntry("two")(home.read(threadOf(home))));
  await home.run(["sync"]);
  return { home, claude };
}

test.each([[`${DAY}.md`], ["threads"], [`${DAY}.md`, `${NEXT_DAY}.md`, "threads"]])(
  "what is away for a while comes back unchanged, costs no call, and is restored from an export: %s @slow",
  async (...names) => {
    const { home, claude } = await createHistory();
    const [log, calls, backup] = [readLog(home), claude.calls().length, join(home.root, "backup")];
    await home.run(["export", backup]);
    for (const name of names) renameSync(home.path(`work-timeline/${name}`), join(home.root, name));
    await home.run(["sync"]);
    await home.run(["export", backup]);
    for (const name of names) renameSync(join(home.root, name), home.path(`work-timeline/${name}`));
    await home.run(["sync"]);
    expect(readLog(home)).toEqual(log);
    expect(claude.calls()).toHaveLength(calls);

    const fresh = createHome();
    await fresh.run(["import", backup]);
    expect(readDay(fresh, DAY)).toMatch(/Summary of tax one[\s\S]*Summary of tax two/);
  },
);

test("a linked folder that is away is reported, and the log is caught up when it is back @slow", async () => {
  const { home } = await createHistory();
  const [log, vault] = [readLog(home), join(home.root, "vault")];
  renameSync(home.path("work-timeline"), `${vault} away`);
  symlinkSync(vault, home.path("work-timeline"));
  startSession(home, { id: "later", cwd: "/home/dev/shop" }).turn("2026-03-09T10:00Z", "other work");
  const { exitCode, stderr } = await home.attempt(["sync", "--no-llm"]);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(`links to ${vault}, which does not exist`)]);
  renameSync(`${vault} away`, vault);
  await sync(home);
  expect(readLog(home)).toEqual({ ...log, "2026-03-09.md": expect.stringContaining("session:later") });
});

test("a folder that is written again keeps out of its threads what the user took out @slow", async () => {
  const { home } = await createHistory();
  rmSync(home.path("work-timeline"), { recursive: true });
  await sync(home);
  expect(sessionsIn(home.read(threadOf(home)))).toEqual(["one", "three"]);
});

test("work that is logged while its day file is away outlasts the file's return @slow", async () => {
  const { home } = await createHistory();
  const day = readDay(home, DAY);
  rmSync(home.path(`work-timeline/${DAY}.md`));
  startSession(home, { id: "late" }).turn(`${DAY}T12:00Z`, "more");
  await sync(home);
  home.write(`work-timeline/${DAY}.md`, day);
  await sync(home);
  expect(sessionsIn(readDay(home, DAY))).toEqual(["one", "two", "late"]);
});

test("an entry that is put back is no longer deleted, in its thread or in a restore @slow", async () => {
  const { home } = await createHistory();
  const day = readDay(home, DAY);
  editDay(home, DAY, withoutEntry("one"));
  await sync(home);
  expect(sessionsIn(home.read(threadOf(home)))).toEqual(["three"]);
  home.write(`work-timeline/${DAY}.md`, day);
  await home.run(["export", join(home.root, "backup")]);
  await sync(home);
  expect(sessionsIn(home.read(threadOf(home)))).toEqual(["one", "three"]);
  const fresh = createHome();
  await fresh.run(["import", join(home.root, "backup")]);
  expect(sessionsIn(readDay(fresh, DAY))).toEqual(["one", "two"]);
});

test("a session that is forgotten while its day file is away leaves its thread @slow", async () => {
  const { home } = await createHistory();
  rmSync(home.path(`work-timeline/${DAY}.md`));
  await sync(home);
  await home.run(["forget", "--session", "one", "--yes"]);
  expect(JSON.stringify(readLog(home))).not.toContain("tax one");
});

test("a sync tool's choice of the other machine's copy deletes nothing, but a deletion made there counts @slow", async () => {
  const [laptop, desk] = [createHome(), createHome()];
  const carry = (from, to) => cpSync(from.path(`work-timeline/${DAY}.md`), to.path(`work-timeline/${DAY}.md`));
  for (const [home, id, hour] of [
    [laptop, "laptop", 10],
    [desk, "desk", 14],
    [desk, "later", 15],
  ]) {
    setClock(home, `${DAY}T19:00Z`);
    startSession(home, { id }).turn(`${DAY}T${hour}:00Z`, "work");
    await sync(home);
  }
  carry(desk, laptop);
  await sync(laptop);
  expect(sessionsIn(readDay(laptop, DAY))).toEqual(["laptop", "desk", "later"]);

  carry(laptop, desk);
  editDay(desk, DAY, withoutEntry("laptop"));
  startSession(desk, { id: "last" }).turn(`${DAY}T16:00Z`, "work");
  await sync(desk);
  carry(desk, laptop);
  await sync(laptop);
  expect(sessionsIn(readDay(laptop, DAY))).toEqual(["desk", "later", "last"]);
});

test("work after a flight east is under the date that the clocks there showed", async () => {
  const home = createHome({ TZ: "America/Los_Angeles" });
  startSession(home, { id: "before" }).turn(`${DAY}T16:00Z`, "work in Los Angeles");
  await sync(home);
  home.env.TZ = "Asia/Tokyo";
  startSession(home, { id: "after" }).turn(`${NEXT_DAY}T06:00Z`, "work in Tokyo");
  await sync(home);
  expect((await home.json(["day", DAY])).entries).toMatchObject([{ session: "before" }]);
  expect((await home.json(["day", NEXT_DAY])).entries).toMatchObject([{ session: "after" }]);
  expect(readDay(home, NEXT_DAY)).toContain("## 15:00–15:15\n");
});
