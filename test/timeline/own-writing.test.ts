import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { setField } from "../../lib/timeline/front-matter.ts";
import { editDay, readDay, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";
import { asScript } from "../support/script.ts";

const DAY = "2026-03-02";
const sync = (home, options) => home.run(["sync", "--no-llm"], options);

function saveOnce(path, sign, before, after) {
  const fs = require("node:fs");
  const write = fs.writeFileSync;
  fs.writeFileSync = (draft, content, options) => {
    write(draft, content, options);
    if (!String(content).includes(sign)) return;
    const text = fs.readFileSync(path, "utf8");
    if (!text.includes(after)) write(path, text.replace(before, after));
  };
}

/** Options for a run during which another program edits the file, just when a draft that holds `sign` is written. */
function whileSaving(home, name, sign, before, after) {
  home.write("editor.cjs", asScript(saveOnce, home.path(name), sign, before, after));
  return { env: { NODE_OPTIONS: `--require "${home.path("editor.cjs")}"` } };
}

async function createThread() {
  const home = createHome();
  const work = (id, time) => startSession(home, { id, branch: "fix/tax" }).turn(time, "mend the tax");
  work("one", `${DAY}T10:00Z`);
  work("two", `${DAY}T11:00Z`);
  await sync(home);
  return { home, work, thread: `work-timeline/threads/${readdirSync(home.path("work-timeline/threads"))[0]}` };
}

test("a day file that is saved during our write keeps that save, and gets the entry too @slow", async () => {
  const { home, work } = await createThread();
  work("three", `${DAY}T12:00Z`);
  await sync(home, whileSaving(home, `work-timeline/${DAY}.md`, "session:three", "## 10:00", "Call Ana.\n\n## 10:00"));
  expect(readDay(home, DAY)).toMatch(/Call Ana[\s\S]*session:three/);
});

test("so does a thread file @slow", async () => {
  const { home, work, thread } = await createThread();
  work("three", "2026-03-03T12:00Z");
  await sync(home, whileSaving(home, thread, "../2026-03-03.md", "## State", "Call Ana.\n\n## State"));
  expect(home.read(thread)).toMatch(/Call Ana[\s\S]*session:three/);
});

test("so does settings.json @slow", async () => {
  const home = createHome();
  home.write("settings.json", '{"model":"opus"}');
  await home.run(["install", "--yes"], whileSaving(home, "settings.json", "opus", '"opus"', '"opus","theme":"dark"'));
  expect(JSON.parse(home.read("settings.json"))).toMatchObject({ theme: "dark", hooks: { Stop: [{}] } });
});

test("in a thread's front matter, only the line of a value that changes is written @slow", async () => {
  const { home, work, thread } = await createThread();
  const frontOf = () => home.read(thread).split("\n---\n")[0];
  home.write(thread, home.read(thread).replace("\n---\n", "\n# mine\nticket: 0123  # Jira\ndue: 2026-04-01\n---\n"));
  const front = frontOf();
  work("three", "2026-03-03T12:00Z");
  await sync(home);
  expect(frontOf()).toBe(front.replace(`last: '${DAY}'`, "last: '2026-03-03'"));
  expect(frontOf()).not.toBe(front);
});

test.each([
  ["aliases: [a]  # old names\nx: 01\n", ["a", "b"], "aliases: [a, b]  # old names\nx: 01\n"],
  ["aliases:\n  - a # first\n\n# next\nx: 01\n", ["b"], "aliases: [b]\n# first\n\n# next\nx: 01\n"],
  ["aliases:\n- 'a # b'\nx: |\n  aliases: no\n", undefined, "x: |\n  aliases: no\n"],
  ["x: 01\n", ["b"], "x: 01\naliases: [b]\n"],
])("a key is set in %j", (before, value, after) => {
  for (const newline of ["\n", "\r\n"]) {
    const wrap = (lines) => `\uFEFF---\nformat: 1\n${lines}---\n`.replaceAll("\n", newline);
    expect(setField(wrap(before), "aliases", value)).toBe(wrap(after));
  }
});

test("a day file whose lines end with CR alone is named and left as it is", async () => {
  const { home, work } = await createThread();
  editDay(home, DAY, (text) => text.replaceAll("\n", "\r"));
  const day = readDay(home, DAY);
  work("three", `${DAY}T12:00Z`);
  const { exitCode, stderr } = await home.attempt(["sync", "--no-llm"]);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(`${DAY}.md ends its lines with CR alone`)]);
  expect(readDay(home, DAY)).toBe(day);
});

test("a day that cannot be indexed does not keep the days that are written with it out of the index @slow", async () => {
  const { home, work } = await createThread();
  editDay(home, DAY, (text) => `${text.replace(/^additions:.*/m, "additions: .nan")}\nA note of my own.\n`);
  work("three", "2026-03-03T10:00Z");
  const { stderr } = await home.attempt(["sync", "--no-llm"]);
  expect(stderr).toContain(`${DAY}.md`);
  expect(readDay(home, "2026-03-03")).toContain("Threads: ");
});

function refuseToSave(name) {
  const fs = require("node:fs");
  const rename = fs.renameSync;
  fs.renameSync = (draft, path) => {
    if (path.endsWith(name)) throw new Error("No room for it.");
    rename(draft, path);
  };
}

test("a new thread that cannot be saved comes with the next sync, and doubles no other @slow", async () => {
  const home = createHome();
  for (const [index, topic] of ["tax", "login"].entries())
    startSession(home, { branch: `fix/${topic}` })
      .turn(`${DAY}T0${2 * index}:00Z`, `mend the ${topic}`)
      .turn(`${DAY}T0${2 * index + 1}:00Z`, "go on");
  home.write("refuse.cjs", asScript(refuseToSave, "login.md"));
  const env = { NODE_OPTIONS: `--require "${home.path("refuse.cjs")}"` };
  expect((await home.attempt(["sync", "--no-llm"], { env })).stderr).toContain("No room for it.");
  await sync(home);
  const files = readdirSync(home.path("work-timeline/threads"));
  expect(files).toHaveLength(2);
  for (const name of files) expect(readDay(home, DAY)).toContain(`(threads/${name})`);
  expect(files.map((name) => home.read(`work-timeline/threads/${name}`)).join()).not.toContain("aliases");
});
