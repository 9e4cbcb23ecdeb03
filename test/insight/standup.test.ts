import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { addClaude, commit, editDay, setClock, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";

const MONDAY = "2026-03-09T09:00Z";

/** A turn every five minutes. */
function workFor(session, start, minutes) {
  for (let minute = 0; minute <= minutes; minute += 5)
    session.turn(new Date(start).getTime() + minute * 60_000, `step ${minute}`, `Finished step ${minute}.`);
  return session;
}

async function setUp(home = createHome()) {
  setClock(home, MONDAY);
  startSession(home).turn("2026-03-05T10:00Z", "bump the linter", "The linter is at version 9.");
  const tax = startSession(home, { branch: "fix/tax" })
    .turn("2026-03-06T10:14:59Z", "why is the total off", "Tax is now rounded once per <b>invoice</b>.", [
      { edit: "tax.ts" },
      commit("abc1234", "Round <b>tax</b> once", "fix/tax"),
      { run: "gh pr create --fill", output: "https://github.com/acme/acme-api/pull/7" },
    ])
    .turn("2026-03-06T11:00Z", "what is a credit note?", "A negative invoice.")
    .turn("2026-03-06T12:00Z", "now credit notes", "Credit notes are half converted.", [
      { edit: "credit.ts" },
      { run: "npm test", output: "1 failed", fails: true },
    ]);
  startSession(home, { cwd: "/home/dev/shop" }).turn("2026-03-08T20:00Z", "fix the typo", "The footer is spelt right.");
  await home.run(["sync", "--no-llm"]);
  return { home, tax };
}

describe("on a Monday", () => {
  const home = createSharedHome();
  let stdout;
  beforeAll(async () => {
    await setUp(home);
    ({ stdout } = await home.run(["standup"]));
  });

  test("the standup tells of Friday, and of Sunday's few minutes too", () => {
    expect(stdout).toBe(`# Standup: Fri 2026-03-06 to Sun 2026-03-08 (the last working day and the weekend)

## acme-api

- Round &lt;b>tax&lt;/b> once (https://github.com/acme/acme-api/pull/7)

Open:

- Failing: \`npm test\`

## shop

- Worked on: fix the typo`);
  });

  test("yesterday means the same days", async () => {
    expect((await home.run(["standup", "yesterday"])).stdout).toBe(stdout);
  });

  test("a project has its own last working day", async () => {
    expect(await home.json(["standup", "--project", "acme-api"])).toMatchObject({
      since: "2026-03-06",
      until: "2026-03-06",
    });
  });

  test("last week has the work, and the empty week points back to it", async () => {
    expect((await home.run(["standup", "last", "week"])).stdout).toContain("bump the linter");
    expect((await home.run(["standup", "week"])).stdout).toMatch(/^No work .* 2026-03-09\.\n.*standup 2026-03-08/);
  });
});

test("a script's run or a question about the past makes no working day @slow", async () => {
  const home = createHome();
  setClock(home, "2026-03-06T09:00Z");
  startSession(home).turn("2026-03-03T10:00Z", "bump the linter", "The linter is at version 9.");
  startSession(home).turn("2026-03-04T10:00Z", "when did I bump the linter?", "On Tuesday.");
  const { path } = startSession(home).turn("2026-03-05T03:00Z", "nightly check", "All is well.");
  writeFileSync(path, readFileSync(path, "utf8").replaceAll('"entrypoint":"cli"', '"entrypoint":"sdk-cli"'));
  await home.run(["sync", "--no-llm"]);
  expect((await home.run(["standup"])).stdout).toContain("Tue 2026-03-03 (the last working day)");
  expect((await home.run(["standup", "week"])).stdout).not.toMatch(/when did|Looked up|nightly/);
});

test("the user's edits and deletions count @slow", async () => {
  const { home } = await setUp();
  editDay(home, "2026-03-06", (day) => day.replace(/Working on: .*? (?=<!--)/, "Agreed the rule with finance. "));
  editDay(home, "2026-03-08", (day) => day.replace(/^- \*\*shop\*\* ·.*\n.*\n/m, ""));
  appendFileSync(home.path("work-timeline/2026-03-06.md"), "\n## 16:00–16:15\n\n- **hiring** — Two interviews.\n");
  await home.run(["sync", "--no-llm"]);
  const { stdout } = await home.run(["standup"]);
  expect(stdout).toMatch(/Agreed the rule with finance[\s\S]*## hiring\n\n- Two interviews/);
  expect(stdout).not.toContain("typo");
});

test("hours leave out breaks, split at local midnight, and count parallel work once @slow", async () => {
  const home = createHome({ TZ: "Europe/Berlin" });
  workFor(workFor(startSession(home), "2026-03-05T09:00Z", 30), "2026-03-05T22:40Z", 30);
  workFor(startSession(home), "2026-03-05T09:10Z", 30);
  workFor(startSession(home, { cwd: "/home/dev/=SUM(1,2)" }), "2026-03-05T09:30Z", 20);
  await home.run(["sync", "--no-llm"]);
  const range = ["standup", "--since", "2026-03-05", "--until", "2026-03-06", "--hours"];
  expect((await home.run([...range, "--csv"])).stdout.split("\n")).toEqual([
    "date,project,minutes,hours",
    "2026-03-05,acme-api,60,1",
    `2026-03-05,"'=SUM(1,2)",20,0.33`,
    "2026-03-06,acme-api,10,0.17",
  ]);
  expect((await home.run(range)).stdout).toMatch(/Total +acme-api +1 h 10 min\n.*20 min\n +all projects +1 h 20 min/);
  expect((await home.json(["standup", "2026-03-05", "--hours", "--project", "acme-api"])).minutes).toBe(60);
});

test("--llm writes prose in one call, and falls back to the plain standup @slow", async () => {
  const { home } = await setUp();
  const claude = addClaude(home);
  claude.answer({ projects: [{ name: "acme-api", summary: "# I mended the tax." }] });
  const { stdout } = await home.run(["standup", "--llm"]);
  expect(stdout).toMatch(/## acme-api\n\n\\# I mended the tax\.\n\nCommits:[\s\S]*- Worked on: fix the typo/);
  expect(claude.calls().map(({ material }) => material)).toEqual([expect.stringContaining("tax")]);

  claude.fail("Not logged in · Please run /login");
  const failed = await home.run(["standup", "--llm"]);
  expect(failed).toMatchObject({ exitCode: 0, stdout: (await home.run(["standup"])).stdout });
  expect(failed.stderr).toMatch(/plain standup.*log/i);
});

test("--llm keeps another machine's and another agent's sessions from the model @slow", async () => {
  const { home } = await setUp();
  const entry = "- **acme-api** — Rotated the keys. <!-- session:elsewhere -->";
  appendFileSync(home.path("work-timeline/2026-03-06.md"), `\n## 16:00–16:15\n\n${entry}\n`);
  cpSync(join(import.meta.dirname, "../fixtures/codex"), join(home.root, ".codex"), { recursive: true });
  await home.run(["sync", "--no-llm"]);
  const claude = addClaude(home);
  claude.answer({ projects: [{ name: "acme-api", summary: "I mended the tax." }] });
  expect((await home.run(["standup", "--llm"])).stdout).toContain("I mended the tax.\n\n- Rotated the keys.");
  expect(claude.calls()[0].material).not.toContain("Rotated");

  const { id } = (await home.json(["sessions"])).sessions.find(({ agent }) => agent === "codex");
  expect(await home.attempt(["show", id, "--summary"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("Codex sessions are not sent to Claude"),
  });
  expect(claude.calls()).toHaveLength(1);
});

test("an empty log and misuse are explained", async () => {
  const home = createHome();
  expect((await home.run(["standup", "--llm"])).stdout).toContain("ccrecall sync");
  for (const args of [["soonish"], ["today", "--since", "2026-01-01"], ["--hours", "--llm"]])
    expect(await home.attempt(["standup", ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(args[0]),
    });
});

test("a standup has a point for each pull request, and a day's summary the same hours @slow", async () => {
  const home = createHome();
  const open = (number, title) => ({
    run: `gh pr create --title "${title}"`,
    output: `https://github.com/acme/acme-api/pull/${number}`,
  });
  startSession(home, { branch: "ana/ENG-12-tax" })
    .turn("2026-03-05T09:00Z", "the invoice total is off by a cent", "Want me to commit this?", [{ edit: "tax.ts" }])
    .turn("2026-03-05T09:10Z", "yes", "Committed.", [commit("abc1234", "Round once", "ana/ENG-12-tax")])
    .turn("2026-03-05T09:20Z", "open it", "Opened.", [open(7, "Round tax once for each invoice")]);
  startSession(home, { branch: "ana/ENG-12-lint" }).turn("2026-03-05T11:00Z", "mend the lint", "Mended.", [
    commit("bcd2345", "Mend the lint", "ana/ENG-12-lint"),
  ]);
  startSession(home, { branch: "paging" }).turn("2026-03-05T12:00Z", "page it", "Paged.", [open(8, "Page the export")]);
  await home.run(["sync", "--no-llm"]);
  expect((await home.run(["standup", "2026-03-05"])).stdout).toBe(`# Standup: Thu 2026-03-05

## acme-api

- Round tax once for each invoice (https://github.com/acme/acme-api/pull/7)
- Page the export (https://github.com/acme/acme-api/pull/8)`);
  const { minutes } = await home.json(["standup", "2026-03-05", "--hours"]);
  expect(minutes).toBe(20);
  expect((await home.json(["day", "2026-03-05"])).summary).toContain(
    "(20 min) — Round tax once for each invoice · Page the export",
  );
});
