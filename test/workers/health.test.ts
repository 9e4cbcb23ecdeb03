import { readdirSync, readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { addClaude, readDay, runHookAlone, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const DAY = "2026-03-02";

test.each([
  ["its header", 0],
  ["its middle", 8192],
])("an archive damaged in %s is set aside and rebuilt, with no call", async (_, from) => {
  const home = createHome();
  const claude = addClaude(home);
  setClock(home, `${DAY}T20:00Z`);
  const gone = startSession(home).turn(`${DAY}T10:00Z`, "feed the quokka");
  startSession(home).turn(`${DAY}T11:00Z`, "walk the numbat");
  await home.run(["sync"]);
  rmSync(gone.path);
  const [day, damaged] = [readDay(home, DAY), readFileSync(home.path("ccrecall/archive.db")).fill(7, from)];
  home.write("ccrecall/archive.db", damaged);

  expect(await home.run(["sync"])).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("It is kept as") });
  const aside = readdirSync(home.path("ccrecall")).find((name) => /damaged-\d+$/.test(name));
  expect(readFileSync(home.path(`ccrecall/${aside}`)).equals(damaged)).toBe(true);
  expect(readDay(home, DAY)).toBe(day);
  expect((await home.json(["search", "quokka"])).hits).toMatchObject([{ session: gone.id }]);
  expect(claude.calls()).toHaveLength(1);
});

test("a sync tool's conflict copy is reported and not indexed", async () => {
  const home = createHome();
  home.write(`work-timeline/${DAY}.sync-conflict-20260302-101010-ABC.md`, "quokka");
  home.write("work-timeline/threads/tax (conflicted copy 2026-03-02).md", "quokka");
  expect((await home.run(["sync"])).stderr.match(/conflict copy/g)).toHaveLength(2);
  expect(await home.attempt(["doctor"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("✗ Conflicts") });
  expect((await home.json(["search", "quokka"])).hits).toEqual([]);
});

test("the user is told once when the log has stopped, and when summaries have failed for a day", async () => {
  const home = createHome();
  const session = startSession(home).turn(`${DAY}T10:00Z`, "work");
  const startAt = async (time) => {
    setClock(home, time);
    return (await runHookAlone(home, "session-start", session.input({ source: "startup" })))?.systemMessage;
  };
  addClaude(home).fail("Not logged in · Please run /login");
  expect(await startAt(`${DAY}T12:00Z`)).toBeUndefined();
  expect(await startAt(`${DAY}T14:00Z`)).toMatch(/log has stopped.*doctor/);
  expect(await startAt(`${DAY}T15:00Z`)).toBeUndefined();
  await home.run(["daily"]);
  expect(await startAt("2026-03-03T16:00Z")).toMatch(/failing for a day.*Not logged in/);
  expect(await startAt("2026-03-03T16:30Z")).toBeUndefined();
});
