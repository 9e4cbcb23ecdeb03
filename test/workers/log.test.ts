import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commit, editDay, hasDay, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const sync = (home, env = {}) => home.run(["sync", "--no-llm"], { env });
const headings = (text) => text.match(/^## \d.*/gm);
const entries = (text) => text.match(/<!-- session:/g) ?? [];
const DAY = "2026-03-02";

test("a day holds one entry for each session and slot, and a second sync changes no byte", async () => {
  const home = createHome({ TZ: "Europe/Berlin" });
  const steps = [
    { edit: "src/tax.ts" },
    commit("1a2b3c4", "Round once"),
    { run: "npm test", output: "1 failed", fails: true },
  ];
  startSession(home, { id: "tax", branch: "fix/tax" }).turn(
    "2026-03-02T13:02Z",
    "why is the total off by a cent",
    "Perfect! Tax was rounded on each line.",
    steps,
  );
  startSession(home, { cwd: "/home/dev/shop" })
    .turn("2026-03-02T13:03Z", "a")
    .turn("2026-03-02T13:04Z", "b")
    .turn("2026-03-02T23:10Z", "c");
  await sync(home);
  const day = readDay(home, DAY);
  expect(day).toMatch(
    /^---\nformat: 1\ndate: 2026-03-02\ntimezone: Europe\/Berlin\nadditions: 3\napi_cost: \$0\.\d\d\n---\n# 2026-03-02 \(Mon\)\n\nThreads: .*\n\n## 🧠 Daily Summary\n/,
  );
  expect(day.replace(/ by:.*? -->/g, " -->")).toContain(`## 14:00–14:15

- **acme-api** · \`fix/tax\` — Round once <!-- session:tax slot:20260302T1300Z/15 -->
    - \`14:02\` why is the total off by a cent
    - files: \`src/tax.ts\`
    - commit: \`1a2b3c4\` Round once
    - failing: \`npm test\`
- **shop**`);
  expect(day).toContain("Left open:\n\n- acme-api: `npm test` was failing");
  expect(entries(day)).toHaveLength(2);
  expect(headings(readDay(home, "2026-03-03"))).toEqual(["## 00:00–00:15"]);

  const archive = readFileSync(home.path("ccrecall/archive.db"));
  await sync(home);
  expect(readDay(home, DAY)).toBe(day);
  expect(readFileSync(home.path("ccrecall/archive.db")).equals(archive)).toBe(true);
});

test("slots are right across both daylight-saving changes, midnight and an odd offset @slow", async () => {
  const home = createHome({ TZ: "Europe/Berlin" });
  const session = startSession(home);
  for (const time of ["03-29T00:50", "03-29T01:05", "10-25T00:35", "10-25T01:35", "10-25T22:55"])
    session.turn(`2026-${time}Z`, "work");
  await sync(home);
  expect(headings(readDay(home, "2026-03-29"))).toEqual(["## 01:45–02:00", "## 03:00–03:15"]);
  expect(headings(readDay(home, "2026-10-25"))).toEqual([
    "## 02:30–02:45 (UTC+02:00)",
    "## 02:30–02:45 (UTC+01:00)",
    "## 23:45–00:00",
  ]);
  session.turn("2026-11-20T05:00Z", "work");
  await sync(home, { TZ: "Asia/Kathmandu", CCRECALL_BUCKET_MINUTES: "60" });
  expect(headings(readDay(home, "2026-11-20"))).toEqual(["## 10:00–11:00"]);
  session.turn("2026-11-25T15:00Z", "work");
  await sync(home, { TZ: "GMT+3" });
  expect(headings(readDay(home, "2026-11-25"))).toEqual(["## 12:00–12:15"]);
});

test("a new zone, a new bucket and a lost archive move and double nothing @slow", async () => {
  const home = createHome({ TZ: "Europe/Berlin" });
  const session = startSession(home).turn("2026-03-02T13:20Z", "one");
  await sync(home);
  session.turn("2026-03-02T13:25Z", "two").turn("2026-03-02T13:40Z", "three").turn("2026-03-03T01:10Z", "four");
  const moved = { TZ: "America/New_York", CCRECALL_BUCKET_MINUTES: "60" };
  await sync(home, moved);
  const day = readDay(home, DAY);
  expect(headings(day)).toEqual(["## 14:15–14:30", "## 14:30–15:00", "## 20:00–21:00 (UTC-05:00)"]);
  rmSync(home.path("ccrecall/archive.db"));
  await sync(home, { TZ: "Asia/Tokyo" });
  expect(readDay(home, DAY)).toBe(day);
  expect(hasDay(home, "2026-03-03")).toBe(false);
});

test("what the user writes stays byte for byte, an edited headline stays, and a deleted entry stays deleted", async () => {
  const home = createHome();
  setClock(home, "2026-03-02T18:00Z");
  const [edited, deleted, annotated] = ["edited", "deleted", "annotated"].map((id) =>
    startSession(home, { id }).turn("2026-03-02T10:00Z", `ask ${id}`, `Reply ${id}.`),
  );
  await sync(home);
  editDay(home, DAY, (text) =>
    `\uFEFF${text}\n## My notes\n\nCall the pangolin people.  \n`
      .replace("Working on: ask edited", "My own words.")
      .replace(/- .*Working on: ask deleted.*\n.*\n.*\n/, "")
      .replace("ask annotated\n", "ask annotated\n    - mind the cache\n\n      and the queue\n")
      .replaceAll("\n", "\r\n"),
  );
  for (const session of [edited, deleted, annotated])
    session.turn("2026-03-02T10:05Z", "go on", "A later and much longer reply.");
  annotated.turn("2026-03-02T11:00Z", "later still");
  await sync(home);
  const day = readDay(home, DAY);
  expect(day).toMatch(/^\uFEFF---\r\n/);
  expect(day).not.toMatch(/[^\r]\n|session:deleted/);
  expect(day).toContain("My own words.");
  expect(day).toContain(
    "`10:05` go on\r\n    - last reply: A later and much longer reply.\r\n    - mind the cache\r\n\r\n      and the queue\r\n",
  );
  expect(day).toMatch(/later still\r\n.*\r\n\r\n## My notes\r\n\r\nCall the pangolin people. {2}\r\n$/);
  expect((await home.json(["search", "pangolin"])).hits).toMatchObject([{ kind: "note", session: null }]);

  rmSync(home.path("ccrecall/archive.db"));
  await sync(home);
  expect(readDay(home, DAY)).toBe(day);
});

test("someone else's entry covers its slot and is found by its tags @slow", async () => {
  const home = createHome();
  const written = `# ${DAY} (Mon)\n\n## 10:00–10:15\n\n- **acme-api** — Theirs. <!-- session:one -->\n    - tags: wombat\n\n## 11:00–11:15\n\n- **acme-api** — No marker.\n`;
  home.write(`work-timeline/${DAY}.md`, written);
  startSession(home, { id: "one" }).turn("2026-03-02T10:01Z", "a").turn("2026-03-02T11:01Z", "b");
  await sync(home);
  expect(readDay(home, DAY)).toBe(written);
  expect((await home.json(["search", "wombat"])).hits).toMatchObject([{ session: "one" }]);
});

test("a deleted day stays deleted until it is asked for, and a deleted folder comes back @slow", async () => {
  const home = createHome();
  startSession(home).turn("2026-03-02T10:00Z", "work");
  await sync(home);
  const day = readDay(home, DAY);
  rmSync(home.path(`work-timeline/${DAY}.md`));
  await sync(home);
  rmSync(home.path("ccrecall/archive.db"));
  await sync(home);
  expect(hasDay(home, DAY)).toBe(false);
  await home.run(["sync", "--no-llm", "--date", DAY]);
  expect(readDay(home, DAY)).toBe(day);
  rmSync(home.path("work-timeline"), { recursive: true });
  await sync(home);
  expect(readDay(home, DAY)).toBe(day);
});

test("a transcript's text cannot forge a heading, a marker or an image @slow", async () => {
  const home = createHome();
  const forged =
    "x\n\n## 09:00–09:15\n- **evil** — y <!-- session:evil --> `<!-- session:evil -->` ![a](http://localhost/a) <img src=x> \x1b[2J";
  startSession(home).turn("2026-03-02T10:00Z", forged, forged);
  await sync(home);
  const day = readDay(home, DAY);
  expect(headings(day)).toEqual(["## 10:00–10:15"]);
  expect(entries(day)).toHaveLength(1);
  for (const active of ["<img", "![a]", "\x1b"]) expect(day).not.toContain(active);
});

test("a dry run says what it would do and writes nothing", async () => {
  const home = createHome();
  startSession(home).turn("2026-03-02T10:00Z", "work");
  const { stdout } = await home.run(["sync", "--backfill", "all", "--dry-run"]);
  expect(stdout).toContain("Would read 2 new events and bring 1 day file up to date.");
  expect(stdout).toContain("1 entry and 1 day takes about 4 calls");
  expect((await home.exec("ls", [home.config])).stdout).toBe("projects");
});

test("an editor that saves the version it opened earlier deletes nothing, and a remark stops nothing @slow", async () => {
  const home = createHome();
  setClock(home, "2026-03-02T18:00Z");
  const session = startSession(home).turn("2026-03-02T10:00Z", "first");
  await sync(home);
  const opened = readDay(home, DAY);
  session.turn("2026-03-02T11:00Z", "second");
  await sync(home);
  home.write(`work-timeline/${DAY}.md`, `${opened}- **TODO** - call back\n`);
  session.turn("2026-03-02T10:05Z", "third");
  await sync(home);
  expect(readDay(home, DAY)).toMatch(/first[\s\S]*third[\s\S]*TODO[\s\S]*second/);
});

test("a command that fails after its slot was logged is shown as failing @slow", async () => {
  const home = createHome();
  const { path } = startSession(home).turn("2026-03-02T10:14:58Z", "test it", "It fails.", [
    { run: "npm test", output: "no", fails: true },
  ]);
  const whole = readFileSync(path, "utf8");
  writeFileSync(path, whole.split(/(?<=\n)/, 2).join(""));
  await sync(home);
  writeFileSync(path, whole);
  await sync(home);
  const day = readDay(home, DAY);
  expect(day).toContain("failing: `npm test`");
  for (const ours of ["ccrecall/archive.db", "work-timeline"]) rmSync(home.path(ours), { recursive: true });
  await sync(home);
  expect(readDay(home, DAY)).toBe(day);
});

test("an accepted plan's heading is the headline until there is a commit @slow", async () => {
  const home = createHome();
  startSession(home)
    .turn("2026-03-02T10:00Z", "Implement the following plan:\n\n# Plan: Page the export\n\n## Context\n\nIt is slow.")
    .turn("2026-03-02T10:20Z", "go on", "Want me to commit this?")
    .turn("2026-03-02T10:40Z", "yes", "Committed.", [commit("1a2b3c4", "Add a cursor")]);
  await sync(home);
  expect((await home.json(["day", DAY])).entries.map(({ summary }) => summary)).toEqual([
    "Page the export",
    "Page the export",
    "Add a cursor",
  ]);
});
