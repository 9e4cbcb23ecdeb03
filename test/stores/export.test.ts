import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createRepository } from "../support/git.ts";
import { addClaude, editDay, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const DAY = "2026-03-02";
const readAll = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => name.includes("."))
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

async function createMachine(folder, hour, topic, whenFinished) {
  const home = createHome({}, whenFinished);
  const claude = addClaude(home);
  const { path } = await createRepository(home, folder, "git@example.com:acme/api.git");
  const session = startSession(home, { cwd: path, branch: `fix/${topic}` })
    .turn(`${DAY}T${hour}:00Z`, `mend the ${topic}`)
    .turn(`${DAY}T${hour}:30Z`, "go on");
  setClock(home, "2026-03-03T09:00Z");
  await home.run(["sync", "--backfill", "all"]);
  await home.run(["task", "add", `Test the ${topic}`]);
  return { home, claude, session };
}

const desk = await createMachine("api", 10, "numbat", afterAll);

test("an import into an empty home restores everything, and Obsidian gets linked notes", async () => {
  const { home, session } = desk;
  const backup = join(home.root, "backup");
  await home.run(["export", backup]);
  const describe = async (each) => [
    readAll(each.path("work-timeline")),
    (await each.json(["cost"])).total,
    await each.json(["show", session.id]),
  ];
  const before = await describe(home);

  const [fresh, wiped] = [createHome(), createHome()];
  wiped.write("ccrecall/identity.json", home.read("ccrecall/identity.json"));
  for (const each of [fresh, wiped]) {
    await each.run(["import", backup]);
    expect(await describe(each)).toEqual(before);
  }

  await wiped.run(["export", "--obsidian", join(home.root, "vault")]);
  const notes = readAll(join(home.root, "vault"));
  expect(Object.keys(notes)).toHaveLength(3);
  for (const [, target] of Object.values(notes)
    .join()
    .matchAll(/\]\(\.\.\/(.+?)\)/g))
    expect(notes).toHaveProperty([target]);
  expect(notes[`sessions/${DAY}-${session.id}.md`]).toContain("Summary of mend the numbat");
});

test("an import keeps threads of one name apart, and a damaged session costs only itself @slow", async () => {
  const [home, fresh] = [createHome(), createHome()];
  const backup = join(home.root, "backup");
  for (const month of [1, 5, 9])
    startSession(home, { id: `month-${month}` })
      .turn(`2026-0${month}-02T10:00Z`, "mend the quokka fence", "Mended.", [{ edit: `fence-${month}.ts` }])
      .turn(`2026-0${month}-02T10:30Z`, "go on");
  await home.run(["export", backup]);
  appendFileSync(join(backup, readdirSync(backup)[0], "sessions/month-5.jsonl"), "{");
  const { exitCode, stdout, stderr } = await fresh.attempt(["import", backup]);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining("10 new events")]);
  expect(stderr).toMatch(/^.*month-5.jsonl is damaged.*$/);
  const [before, after] = [home, fresh].map((each) => readdirSync(each.path("work-timeline/threads")));
  expect(before).toHaveLength(3);
  expect(after).toEqual(before);
});

test("an import that is taken up again keeps threads of one name apart @slow", async () => {
  const [home, fresh] = [createHome(), createHome()];
  const backup = join(home.root, "backup");
  for (const month of [1, 5])
    startSession(home)
      .turn(`2026-0${month}-02T10:00Z`, "mend the quokka fence", "Mended.", [{ edit: `fence-${month}.ts` }])
      .turn(`2026-0${month}-02T10:30Z`, "go on");
  await home.run(["export", backup]);
  const killer = join(home.root, "killer.cjs");
  writeFileSync(
    killer,
    `const fs = require("node:fs"), { readFileSync } = fs;
    const isSecond = (path) => /backup.*threads.mend-the-quokka-fence\\.md$/.test(path);
    fs.readFileSync = (path, ...rest) => (isSecond(path) && process.kill(process.pid, "SIGKILL"), readFileSync(path, ...rest));`,
  );
  const listThreads = (each) => readdirSync(each.path("work-timeline/threads"));
  await fresh.attempt(["import", backup], { env: { NODE_OPTIONS: `--require "${killer}"` } });
  expect(listThreads(fresh)).toHaveLength(1);
  await fresh.run(["import", backup]);
  expect(listThreads(fresh)).toEqual(listThreads(home));
});

test("a thread's notes are restored though a sync has put its entries in a thread of another name @slow", async () => {
  const [home, fresh] = [createHome(), createHome()];
  const backup = join(home.root, "backup");
  startSession(home)
    .turn(`${DAY}T10:00Z`, "mend the quokka fence", "Mended.", [{ edit: "fence.ts" }])
    .turn(`${DAY}T10:30Z`, "go on");
  await home.run(["sync", "--no-llm"]);
  const thread = "work-timeline/threads/mend-the-quokka-fence.md";
  home.write("work-timeline/threads/zoo.md", `${home.read(thread).replace(/^# .*/m, "# Zoo")}\nRing the wallaby.\n`);
  rmSync(home.path(thread));
  await home.run(["export", backup]);
  cpSync(home.path("projects"), fresh.path("projects"), { recursive: true });
  await fresh.run(["sync", "--no-llm"]);
  await fresh.run(["import", backup]);
  expect(fresh.read(thread)).toContain("Ring the wallaby.");
});

test("a later export mends a session's file that was cut short", async () => {
  const home = createHome();
  const backup = join(home.root, "backup");
  startSession(home, { id: "cut" }).turn(`${DAY}T10:00Z`, "mend the quokka fence");
  await home.run(["export", backup]);
  const path = join(backup, readdirSync(backup)[0], "sessions/cut.jsonl");
  const whole = readFileSync(path, "utf8");
  writeFileSync(path, whole.slice(0, -30));
  await home.run(["export", backup]);
  expect(readFileSync(path, "utf8")).toBe(whole);
});

test("a later export reads only the files of which either copy has changed @slow", async () => {
  const home = createHome();
  const backup = join(home.root, "backup");
  for (const day of [1, 2, 3]) startSession(home, { branch: "fix/x" }).turn(`2026-03-0${day}T10:00Z`, "mend it");
  await home.run(["export", backup]);
  const timeline = join(backup, readdirSync(backup)[0], "timeline");
  const before = readAll(timeline);
  rmSync(join(timeline, "2026-03-01.md"));
  appendFileSync(home.path("work-timeline/2026-03-02.md"), "\nRing the wallaby.\n");
  const spy = join(home.root, "spy.cjs");
  writeFileSync(
    spy,
    `const fs = require("node:fs"), { readFileSync } = fs;
    fs.readFileSync = (path, ...rest) => (console.error(path), readFileSync(path, ...rest));`,
  );
  const { stderr } = await home.run(["export", backup], { env: { NODE_OPTIONS: `--require "${spy}"` } });
  const read = stderr.split("\n").filter((path) => path.startsWith(timeline));
  expect(new Set(read)).toEqual(new Set([join(timeline, "2026-03-02.md")]));
  expect(readAll(timeline)).toEqual({ ...before, "2026-03-02.md": expect.stringContaining("wallaby") });
});

test("two machines that exchange exports answer each other's questions, at no cost @slow", async () => {
  const laptop = await createMachine("work/clone", 14, "quoll");
  const shared = join(desk.home.root, "shared");
  editDay(laptop.home, DAY, (text) => `${text}\n## Notes\n\nRing the wallaby.\n`);
  const exchange = async (importers = [desk, laptop]) => {
    for (const { home } of [desk, laptop]) expect((await home.run(["export", shared])).stderr).toBe("");
    for (const { home } of importers) expect((await home.run(["import", shared])).stderr).toBe("");
  };
  const summaries = ({ claude }) =>
    claude.calls().filter(({ instructions }) => /"entries"|"takeaway"/.test(instructions)).length;
  await exchange();
  await exchange();
  const settled = [readAll(shared), readAll(desk.home.path("work-timeline"))];
  await exchange([desk]);
  expect([readAll(shared), readAll(desk.home.path("work-timeline"))]).toEqual(settled);

  for (const [here, there, topic] of [
    [desk, laptop, "quoll"],
    [laptop, desk, "numbat"],
  ]) {
    const before = summaries(here);
    await here.home.run(["sync", "--backfill", "all"]);
    expect(summaries(here)).toBe(before);
    expect((await here.home.json(["search", `when did I mend the ${topic}?`])).hits[0]).toMatchObject({
      session: there.session.id,
      summary: `Summary of mend the ${topic}`,
    });
    expect((await here.home.json(["projects"])).projects).toHaveLength(1);
    expect((await here.home.json(["task"])).tasks).toHaveLength(2);
    expect((await here.home.json(["threads"])).threads).toHaveLength(2);
    expect(readDay(here.home, DAY).match(/<!-- session|wallaby/g)).toHaveLength(5);
  }
});
