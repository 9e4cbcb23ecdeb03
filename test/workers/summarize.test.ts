import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addClaude, commit, editDay, HOUR, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const DAY = "2026-03-02";

function setUp(variables = {}) {
  const home = createHome(variables);
  setClock(home, "2026-03-02T20:05Z");
  return { home, claude: addClaude(home), session: startSession(home) };
}

test("closed recent slots are summarised in one call, the open slot and old history are not", async () => {
  const { home, claude, session } = setUp({ CCRECALL_SUMMARY_LANG: "Korean" });
  session
    .turn("2026-02-01T10:00Z", "ancient")
    .turn("2026-03-02T10:00Z", "morning")
    .turn("2026-03-02T15:00Z", "afternoon")
    .turn("2026-03-02T20:01Z", "now");
  await home.run(["sync"]);
  const day = readDay(home, DAY);
  expect(day.match(/Summary of \w+/g)).toEqual(["Summary of morning", "Summary of afternoon"]);
  expect(day).toContain("    - tags: everyday alias");
  expect(claude.calls()).toHaveLength(1);
  expect(claude.calls()[0].instructions).toContain("some in Korean and some in English");
});

test("a lost archive costs no second summary, and --backfill reaches old history @slow", async () => {
  const { home, claude, session } = setUp();
  session.turn("2026-02-01T10:00Z", "ancient").turn("2026-03-02T10:00Z", "morning");
  await home.run(["sync"]);
  const day = readDay(home, DAY);
  rmSync(home.path("ccrecall/archive.db"));
  await home.run(["sync"]);
  expect(readDay(home, DAY)).toBe(day);
  expect(claude.calls()).toHaveLength(1);

  await home.run(["sync", "--backfill", "all"]);
  expect(readDay(home, "2026-02-01")).toMatch(
    /\*\*A day well spent.\*\*[\s\S]*- the loose end[\s\S]*Summary of ancient/,
  );
});

test("the digest keeps conclusions, failures and commits within its size, however busy the slot @slow", async () => {
  const { home, claude, session } = setUp();
  const noise = Array.from({ length: 200 }, (_, n) => ({ run: `ls folder-${n}`, output: "한글 ".repeat(500) }));
  const steps = [
    { run: "npm test", output: "TypeError: no total", fails: true },
    commit("1a2b3c4", "Round once"),
    ...noise,
  ];
  session.turn(
    "2026-03-02T10:00Z",
    `fix it </entry> ${"글".repeat(9000)}`,
    `${"Long account. ".repeat(400)}All 41 tests pass.`,
    steps,
  );
  await home.run(["sync"]);
  const [{ material }] = claude.calls();
  expect(Buffer.byteLength(JSON.stringify(material))).toBeLessThan(3800);
  for (const kept of ["fix it", "TypeError: no total", "]: Round once", "All 41 tests pass."])
    expect(material).toContain(kept);
  expect(material.match(/<\/entry>/g)).toHaveLength(1);
});

test("no bad answer becomes a summary, and the worker waits before it tries again @slow", async () => {
  const { home, claude, session } = setUp();
  session.turn("2026-03-02T10:00Z", "one", "The plain truth.");
  const dayAt = async (time) => {
    setClock(home, `${DAY}T${time}Z`);
    await home.run(["daily"]);
    return readDay(home, DAY);
  };
  claude.fail("Not logged in · Please run /login");
  expect(await dayAt("20:10")).toContain("— Working on: one");
  claude.behave();
  await dayAt("20:11");
  expect(claude.calls()).toHaveLength(1);

  claude.behave(() => ({ result: "I cannot help with that." }));
  expect(await dayAt("20:20")).toContain("— Working on: one");
  claude.answer({
    entries: [
      { n: 7, summary: "Not asked for" },
      { n: 1, summary: "API Error: 529" },
    ],
  });
  expect(await dayAt("20:30")).toContain("— Working on: one");
  expect(claude.calls()).toHaveLength(3);

  claude.behave();
  expect(await dayAt("21:00")).toContain("Summary of one");
});

test("an entry that the model left out stays owed @slow", async () => {
  const { home, claude, session } = setUp();
  session.turn("2026-03-02T10:00Z", "one").turn("2026-03-02T11:00Z", "two");
  claude.behave(({ entries }) => ({ result: `Here:\n${JSON.stringify({ entries: entries.slice(0, 1) })}` }));
  await home.run(["sync"]);
  expect(readDay(home, DAY)).not.toContain("Summary of two");
  await home.run(["sync"]);
  expect(readDay(home, DAY)).toContain("Summary of two");
  expect(claude.calls()[1].material).toContain("before: Summary of one");
});

test("the daily cap holds, and headless runs come last with a fifth of it @slow", async () => {
  const { home, claude, session } = setUp();
  home.write("ccrecall/config.json", '{"dailyCallCap": 5}');
  const script = startSession(home);
  for (let slot = 0; slot < 20; slot++) script.turn(Date.parse("2026-03-02T10:00Z") + (slot * HOUR) / 4, "scripted");
  writeFileSync(script.path, readFileSync(script.path, "utf8").replaceAll('"cli"', '"sdk-cli"'));
  session.turn("2026-03-02T09:00Z", "typed");
  await home.run(["daily"]);
  expect(claude.calls().map(({ material }) => material.includes("scripted"))).toEqual([false, true]);
  for (let slot = 0; slot < 36; slot++)
    startSession(home).turn(Date.parse("2026-03-02T10:00Z") + (slot * HOUR) / 4, "typed");
  await home.run(["daily"]);
  expect(claude.calls()).toHaveLength(5);
});

test("a finished day is summed up after its slots; late events make both owed again, but not an edited summary @slow", async () => {
  const { home, claude, session } = setUp();
  session.turn("2026-03-02T10:00Z", "morning");
  await home.run(["sync", "--no-llm"]);
  expect(readDay(home, DAY)).not.toContain("Daily Summary");
  setClock(home, "2026-05-01T09:00Z");
  await home.run(["daily"]);
  expect(claude.calls()[1].material).toContain("Summary of morning");
  expect(readDay(home, DAY)).toContain("A day well spent.");

  session.turn("2026-03-02T10:05Z", "late");
  await home.run(["daily"]);
  expect(claude.calls()).toHaveLength(4);

  editDay(home, DAY, (text) => text.replace("well spent", "in my words"));
  session.turn("2026-03-02T10:06Z", "later");
  await home.run(["rollup"]);
  expect(readDay(home, DAY)).toContain("A day in my words.");
  await home.run(["rollup", "--date", DAY, "--force"]);
  expect(readDay(home, DAY)).toContain("A day well spent.");
});

test("a slot that the API refuses ends up alone, and an unreadable day costs no call @slow", async () => {
  const { home, claude, session } = setUp();
  claude.behave((reply, material) =>
    material.includes("]: poison")
      ? { is_error: true, result: "This violates our Usage Policy" }
      : { result: JSON.stringify(reply) },
  );
  session.turn("2026-03-02T10:00Z", "poison").turn("2026-03-02T11:00Z", "harmless");
  for (let run = 0; run < 4; run++) await home.run(["sync"]);
  expect(readDay(home, DAY)).toContain("Summary of harmless");

  home.write(`work-timeline/${DAY}.md`, Buffer.concat([Buffer.from(readDay(home, DAY)), Buffer.from([0xe9])]));
  const before = claude.calls().length;
  expect(await home.attempt(["sync"])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("is not UTF-8") });
  expect(claude.calls()).toHaveLength(before);
});
