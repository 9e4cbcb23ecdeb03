import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { readDay, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const found = async (home, words) => (await home.json(["search", "--raw", words])).hits;

test("the real CLI's samples are all logged, a fork's copies once, and nothing that a hook injected @slow", async () => {
  const home = createHome();
  cpSync("test/fixtures/claude-code/projects", home.path("projects"), { recursive: true });
  await home.run(["sync", "--no-llm"]);
  const { sessions } = await home.json(["sessions"]);
  const prompts = sessions.sort((a, b) => a.session.localeCompare(b.session)).map((session) => session.prompts);
  expect(prompts).toEqual([6, 1, 2, 3, 2, 1, 2, 2]);
  expect(sessions[5].forkedFrom).toBe(sessions[4].session);
  expect(readDay(home, "2027-01-02")).not.toContain("INJECTED-");
  expect(readFileSync(home.path("ccrecall/archive.db"), "latin1")).not.toContain("INJECTED-");
});

test("a half-written line waits for its end, and a damaged one costs only itself @slow", async () => {
  const home = createHome();
  const session = startSession(home)
    .turn("2026-03-02T10:00Z", "first aardvark")
    .turn("2026-03-02T10:01Z", "second zebra");
  const whole = readFileSync(session.path, "utf8");
  const cut = whole.indexOf("zebra");
  writeFileSync(session.path, `{"type":"user","mess\n${whole.slice(0, cut)}`);
  await home.run(["sync", "--no-llm"]);
  expect(await found(home, "aardvark")).toHaveLength(1);
  expect(await found(home, "zebra")).toHaveLength(0);
  appendFileSync(session.path, whole.slice(cut));
  await home.run(["sync", "--no-llm"]);
  expect(await found(home, "zebra")).toHaveLength(1);
});

test("a result that comes after a sync finds its call, and its commit is logged @slow", async () => {
  const home = createHome();
  const steps = [{ run: "git commit -m x", output: "[main 1a2b3c4] Round once" }];
  const session = startSession(home).turn("2026-03-02T10:00Z", "commit it", "Committed.", steps);
  const lines = readFileSync(session.path, "utf8").split(/(?<=\n)/);
  writeFileSync(session.path, lines.slice(0, 2).join(""));
  await home.run(["sync", "--no-llm"]);
  appendFileSync(session.path, lines.slice(2).join(""));
  await home.run(["sync", "--no-llm"]);
  expect(readDay(home, "2026-03-02")).toContain("commit: `1a2b3c4` Round once");
});

test("a transcript that was rewritten is read again, and what it held before counts once @slow", async () => {
  const home = createHome();
  const session = startSession(home).turn("2026-03-02T10:00Z", "old aardvark");
  await home.run(["sync", "--no-llm"]);
  const old = readFileSync(session.path, "utf8");
  rmSync(session.path);
  session.turn("2026-03-02T09:00Z", "inserted zebra");
  appendFileSync(session.path, old);
  await home.run(["sync", "--no-llm"]);
  expect(await found(home, "aardvark")).toHaveLength(1);
  expect(await found(home, "zebra")).toHaveLength(1);
});

test("a backlog that two threads read gives the same log, and copies stay with their origin @slow", async () => {
  const home = createHome();
  const filler = `${JSON.stringify({ type: "progress", data: "x".repeat(2 ** 20) })}\n`.repeat(12);
  let copied = "";
  const chain = [1, 2, 3, 4, 5, 6].map((day) => {
    const session = startSession(home).turn(`2026-03-0${day}T10:00Z`, `the flood of day ${day}`);
    copied += readFileSync(session.path, "utf8");
    writeFileSync(session.path, copied + filler);
    utimesSync(session.path, new Date(`2026-03-0${day}T10:01Z`), new Date(`2026-03-0${day}T10:01Z`));
    return session.id;
  });
  home.write("eight-cores.cjs", 'require("node:os").availableParallelism = () => 8;');
  await home.run(["sync", "--no-llm"], { env: { NODE_OPTIONS: `--require "${home.path("eight-cores.cjs")}"` } });
  const { sessions } = await home.json(["sessions"]);
  expect(sessions.map(({ session, prompts }) => [session, prompts]).reverse()).toEqual(chain.map((id) => [id, 1]));
});

test("a backlog is read latest first, but a fork after its origin, and ids still follow the sessions' age @slow", async () => {
  const home = createHome();
  const endAt = (path, time) => utimesSync(path, new Date(time), new Date(time));
  const [old, origin, recent] = [
    ["2026-01-05T10:00Z", "aardvark"],
    ["2026-02-02T10:00Z", "okapi"],
    ["2026-03-02T10:00Z", "zebra"],
  ].map(([time, word]) => {
    const session = startSession(home, { cwd: `/work/${word}` }).turn(time, `feed the ${word}`);
    if (word === "aardvark")
      appendFileSync(session.path, `${JSON.stringify({ type: "progress", data: "x".repeat(2 ** 20) })}\n`.repeat(70));
    endAt(session.path, Date.parse(time) + 60_000);
    return session;
  });
  const fork = startSession(home, { cwd: "/work/okapi" }).turn("2026-03-02T11:00Z", "wash the okapi");
  writeFileSync(fork.path, readFileSync(origin.path, "utf8") + readFileSync(fork.path, "utf8"));
  endAt(fork.path, "2026-03-02T11:01Z");
  await home.run(["sync", "--no-llm"]);

  const { sessions } = await home.json(["sessions"]);
  expect(sessions.find(({ session }) => session === fork.id)).toMatchObject({ prompts: 1, forkedFrom: origin.id });
  const list = (sql) => {
    const archive = new DatabaseSync(home.path("ccrecall/archive.db"), { readOnly: true });
    const values = archive.prepare(sql).all().flatMap(Object.values);
    archive.close();
    return values;
  };
  // A project gets its id when its first event is stored.
  expect(list("SELECT name FROM projects ORDER BY id")).toEqual(["okapi", "zebra", "aardvark"]);
  expect(list("SELECT uid FROM sessions ORDER BY id")).toEqual([old.id, origin.id, recent.id, fork.id]);

  // Beside a log that is there already, projects are named in the order of their age.
  rmSync(home.path("ccrecall"), { recursive: true });
  await home.run(["sync", "--no-llm"]);
  expect(list("SELECT name FROM projects ORDER BY id")).toEqual(["aardvark", "okapi", "zebra"]);
});

test("secrets, file contents and our own output reach no file of ours, and all of those are private", async () => {
  const home = createHome();
  const token = `ghp_${"aB3dE6".repeat(6)}`;
  startSession(home).turn("2026-03-02T10:00Z", `use ${token}`, `I used ${token}.`, [
    { run: `curl -H "Authorization: Bearer ${token}" localhost`, output: token, fails: true },
    { read: "notes.txt", content: "quagga" },
    { run: "ccrecall search okapi", output: "quagga" },
  ]);
  await home.run(["sync", "--no-llm"]);
  for (const folder of ["ccrecall", "work-timeline"].map(home.path)) {
    expect(statSync(folder).mode & 0o777).toBe(0o700);
    for (const path of readdirSync(folder, { recursive: true }).map((name) => join(folder, name))) {
      const stats = statSync(path);
      expect(stats.mode & 0o777).toBe(stats.isFile() ? 0o600 : 0o700);
      if (stats.isFile()) expect(readFileSync(path, "latin1")).not.toMatch(/aB3dE6|quagga/i);
    }
  }
  expect(readDay(home, "2026-03-02")).toContain("REDACTED");
});

test("a summariser's session is never logged", async () => {
  const home = createHome();
  startSession(home).turn("2026-03-02T10:00Z", "[work-timeline-internal] sum this up");
  startSession(home).turn("2026-03-02T10:00Z", "[ccrecall-internal]\nsum this up");
  await home.run(["sync", "--no-llm"]);
  expect((await home.json(["sessions"])).sessions).toEqual([]);
});
