import { expect, test } from "vitest";
import { addClaude, runHookAlone, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const DAY = "2026-03-02";

test("a sync tool's conflict copy is reported and not indexed", async () => {
  const home = createHome();
  home.write(`work-timeline/${DAY}.sync-conflict-20260302-101010-ABC.md`, "quokka");
  home.write("work-timeline/threads/tax (conflicted copy 2026-03-02).md", "quokka");
  expect((await home.run(["sync"])).stderr.match(/conflict copy/g)).toHaveLength(2);
  expect(await home.attempt(["doctor"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("✗ Conflicts") });
  expect((await home.json(["search", "quokka"])).hits).toEqual([]);
});

test("the user is told once when the log has stopped, and when summaries have failed for a day @slow", async () => {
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
