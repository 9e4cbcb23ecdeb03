import { existsSync, readdirSync, rmSync } from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test, vi } from "vitest";
import { addClaude, hasDay, readDay, setClock, startSession } from "../support/history.ts";
import { createHome, isAlive } from "../support/home.ts";

const DAY = "2026-03-02";
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });

test.concurrent("hooks start one worker, which logs each turn, summarises the slot when it closes, and exits", async ({
  onTestFinished,
}) => {
  const home = createHome({}, onTestFinished);
  const claude = addClaude(home);
  setClock(home, "2026-03-02T10:14:54Z");
  const session = startSession(home).turn("2026-03-02T10:10Z", "first question");
  const results = await Promise.all(
    ["stop", "session-start", "user-prompt-submit"].map((name) => home.hook(name, session.input({ prompt: "go on" }))),
  );
  expect(results.map(({ exitCode, stdout, stderr }) => [exitCode, stdout, stderr])).toEqual(Array(3).fill([0, "", ""]));
  await eventually(() => expect(readDay(home, DAY)).toContain("first question"));

  // After Esc no hook fires.
  session.turn("2026-03-02T10:12Z", "second question");
  await eventually(() => expect(readDay(home, DAY)).toMatch(/Summary of first question[\s\S]*second question/));
  await eventually(() => expect(existsSync(home.path("ccrecall/worker.lock"))).toBe(false));
  expect(claude.calls().at(-1).material).toContain("second question");
});

test.concurrent("a killed worker's lock does not keep the next turn out @slow", async ({ onTestFinished }) => {
  const home = createHome({}, onTestFinished);
  setClock(home, "2026-03-02T10:01Z");
  const session = startSession(home).turn("2026-03-02T10:00Z", "first question");
  await home.hook("stop", session.input());
  await eventually(() => expect(hasDay(home, DAY)).toBe(true));
  const pid = home.workerPid();
  process.kill(pid, "SIGKILL");
  await eventually(() => expect(isAlive(pid)).toBe(false));
  await home.hook("stop", session.turn("2026-03-02T10:00:30Z", "second question").input());
  await eventually(() => expect(readDay(home, DAY)).toContain("second question"));
});

test.concurrent("turns are logged while a large archive is being backed up @slow", async ({ onTestFinished }) => {
  const home = createHome({}, onTestFinished);
  setClock(home, "2026-03-02T10:01Z");
  const session = startSession(home).turn("2026-03-02T10:00Z", "first question");
  await home.run(["sync", "--no-llm"]);
  const archive = new DatabaseSync(home.path("ccrecall/archive.db"));
  archive.exec("INSERT INTO imports VALUES (1, hex(zeroblob(6000000))); PRAGMA wal_checkpoint(TRUNCATE)");
  archive.close();
  const listBackups = () => readdirSync(home.path("ccrecall/backups")).filter((name) => name.endsWith(".gz"));

  // Holding the lock makes the backup last for as long as the test wants.
  const lock = new DatabaseSync(home.path("ccrecall/backups/lock"));
  lock.exec("BEGIN EXCLUSIVE");
  for (const prompt of ["second question", "third question", "fourth question"]) {
    await home.hook("stop", session.turn("2026-03-02T10:00:30Z", prompt).input());
    await eventually(() => expect(readDay(home, DAY)).toContain(prompt));
  }
  expect(listBackups()).toEqual([]);
  lock.exec("COMMIT");
  await eventually(() => expect(listBackups()).toHaveLength(1));
});

test.concurrent("a session under another provider keeps its plain entry, and doctor says why @slow", async ({
  onTestFinished,
}) => {
  const home = createHome({}, onTestFinished);
  const claude = addClaude(home);
  setClock(home, "2026-03-02T12:00Z");
  const client = startSession(home, { cwd: "/home/dev/client" }).turn("2026-03-02T10:00Z", "confidential");
  startSession(home).turn("2026-03-02T10:00Z", "my own");
  await home.hook("stop", client.input(), {
    env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:9", ANTHROPIC_API_KEY: "theirs" },
  });
  await eventually(() => expect(readDay(home, DAY)).toContain("Summary of my own"));
  await eventually(() => expect(home.workerPid()).toBeUndefined());
  rmSync(home.path("ccrecall/archive.db"));
  await home.run(["sync"]);
  expect(JSON.stringify(claude.calls())).not.toMatch(/confidential|theirs|127\.0\.0\.1/);
  expect(await home.attempt(["doctor"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("another provider"),
  });
});

test("a hook within our own model call does nothing", async () => {
  const home = createHome({ CCRECALL_INTERNAL: "1" });
  await home.hook("stop", startSession(home).input());
  expect(existsSync(home.path("ccrecall"))).toBe(false);
});
