import { expect, test } from "vitest";
import { openForWriting } from "../../lib/archive/open-for-writing.ts";
import { listSlots } from "../../lib/archive/slots.ts";
import { findStillFailing } from "../../lib/open-work/loose-ends.ts";
import { ALL_TIME, DAY } from "../../lib/system/time.ts";
import { openHistory } from "../../lib/threads/history.ts";
import { readDay, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

test("open failures take a fixed set of statements and one pass over later work, and entries can be read in pages @slow", async () => {
  const home = createHome();
  const steps = [{ run: "npm test", output: "1 failed", fails: true }];
  for (let day = 10; day < 30; day++) startSession(home).turn(`2026-03-${day}T10:00Z`, "test it", "It fails.", steps);
  await home.run(["sync", "--no-llm"]);
  const archive = openForWriting(home.path("ccrecall/archive.db"));
  const statements = new Set();
  const noting =
    (method) =>
    (sql, ...values) => {
      statements.add(sql);
      return archive[method](sql, ...values);
    };
  const watched = { ...archive, all: noting("all"), get: noting("get"), value: noting("value"), json: noting("json") };
  const failures = listSlots(archive, ALL_TIME).map((slot) => findStillFailing(watched, slot)?.command);
  expect(failures).toEqual(Array(20).fill("npm test"));
  expect(statements.size).toBeLessThan(12);
  const plans = [...statements].flatMap((sql) => archive.all(`EXPLAIN QUERY PLAN ${sql}`));
  expect(JSON.stringify(plans)).not.toMatch(/AUTOMATIC|SCAN (?:events|slots)/);

  // Days are written latest first, and each searches only up to where the one before began.
  const searched = [];
  const json = (sql, ...values) => {
    if (sql.includes("instr(text, ?6)")) searched.push(Math.min(values[1], Date.parse("2026-03-30")) - values[0]);
    return archive.json(sql, ...values);
  };
  const unsettled = new Map();
  for (const slot of listSlots(archive, ALL_TIME).reverse())
    expect(findStillFailing({ ...archive, json }, slot, unsettled)?.command).toBe("npm test");
  expect(searched.filter((length) => length > 0).reduce((sum, length) => sum + length)).toBeLessThan(20 * DAY);

  // An entry that is not in memory is read again, just as it was listed.
  const history = () => openHistory({ archive, machine: "", ledger: new Set() }, 0, "2026-03-30");
  const entries = [...history().listAll()];
  expect(entries).toHaveLength(20);
  expect(history().load(entries.map(history().toMember))).toEqual(entries);
  archive.close();
});

test.each([
  ["a run of the same check", { run: "npx jest", output: "3 passed" }, false],
  ["a quiet commit", { run: "git commit -qm done", output: "" }, false],
  ["another check", { run: "npm run lint", output: "ok" }, true],
])("a failure, and %s in another session months later", async (_, step, isOpen) => {
  const home = createHome();
  startSession(home).turn("2026-03-02T10:00Z", "test it", "It fails.", [
    { run: "npm test", output: "no", fails: true },
  ]);
  startSession(home).turn("2026-07-02T10:00Z", "go on", "Done.", [step]);
  await home.run(["sync", "--no-llm"]);
  expect(readDay(home, "2026-03-02").includes("was failing")).toBe(isOpen);
});
