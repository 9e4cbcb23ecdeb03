import { existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { addClaude, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";

const broken = { run: "npm test", output: "Error: Cannot find package 'zod' from src/tax.ts", fails: true };

async function troubledProject(home = createHome()) {
  const cwd = join(home.root, "shop");
  mkdirSync(cwd);
  startSession(home, { cwd })
    .turn("2026-03-02T09:00Z", "add a discount", "Added it.", [broken])
    .turn("2026-03-02T09:01Z", "Never round a single line.")
    .turn("2026-03-02T09:02Z", "I prefer 2");
  const session = startSession(home, { cwd })
    .turn("2026-03-03T09:00Z", "the total is off", "I fixed the rounding.", [
      ...Array(40).fill(broken),
      { run: "npm install", output: "added 1 package" },
      { run: "npm test", output: "41 passed" },
    ])
    .turn("2026-03-03T15:00Z", "It still doesn't work")
    .turn("2026-03-03T15:01Z", "Never round a single line. The page always loads slowly.");
  await home.run(["sync", "--no-llm"]);
  return { home, cwd, session, json: (...args) => home.json(args, { cwd }) };
}

describe("a report", () => {
  const home = createSharedHome();
  let session, json, report;
  beforeAll(async () => {
    ({ session, json } = await troubledProject(home));
    report = await json("report");
  });

  test("shows the latest session's loops, errors and corrections", () => {
    expect(report.sessions.map((each) => each.session)).toEqual([session.id]);
    expect(report.loops).toMatchObject([{ failures: 40, passed: true }]);
    expect(report.errors).toMatchObject([{ kind: "missing dependency", count: 40 }]);
    expect(report.corrections).toMatchObject([{ evidence: [{ quote: "Never round a single line." }] }]);
  });

  test("counts no waste for the hours away", () => {
    expect(report.waste.seconds).toBe(85);
    expect(report.workSeconds).toBe(87);
  });

  test("says where to read a claim that was contradicted", async () => {
    const [claim] = report.contradictions[0].evidence;
    expect((await home.run(claim.pointer.split(" ").slice(1))).stdout).toContain("I fixed the rounding.");
  });

  test("finds what recurs over several sessions", async () => {
    expect((await json("report", "--last", "2")).recurring).toMatchObject([
      { summary: "the same words of yours in 2 sessions" },
      { summary: "the same error in 2 sessions" },
    ]);
  });

  test("needs no model", async () => {
    const plain = await home.run(["report", "--deep"]);
    expect(plain).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("Retry loops") });
    expect(plain.stderr).toContain("analysis is left out");
  });
});

test("the model's lessons need a real quote, and can be approved later @slow", async () => {
  const { home, cwd, json } = await troubledProject();
  const lessons = [
    { n: 1, finding: "Rounding was guessed at.", quote: "the total is off", rule: "Round once in src/tax.ts." },
    { n: 1, finding: "Invented.", quote: "nobody ever said this", rule: "Invented rule." },
  ];
  addClaude(home).answer({ lessons });
  expect((await json("report", "--deep")).reading).toMatchObject([{ summary: "Rounding was guessed at." }]);
  await json("rules", "apply", (await json("rules", "--deep")).rules.at(-1).id);
  expect(readFileSync(join(cwd, "CLAUDE.md"), "utf8")).toMatch(/^- Round once in src\/tax.ts. <!--.*-->\n$/);
});

test("only approved rules are appended, once, as one line of text @slow", async () => {
  const { home, cwd, json } = await troubledProject();
  const real = join(cwd, "AGENTS.md");
  writeFileSync(real, "\ufeff# Shop\r\nBe brief.", { mode: 0o640 });
  symlinkSync("AGENTS.md", join(cwd, "CLAUDE.md"));
  const { rules } = await json("rules");
  expect(rules.map(({ text }) => text)).toEqual([
    "Never round a single line.",
    "Run `npm install` in a fresh checkout or worktree, and whenever a package or tool is missing.",
  ]);
  const [round, install] = rules.map(({ id }) => id);

  expect((await home.attempt(["rules", "apply", round, "nosuch"], { cwd })).exitCode).toBe(2);
  await json("rules", "apply", round, "--text", "# Round\n## once, see @docs/tax.md");
  expect((await json("rules", "apply", round)).rules).toMatchObject([{ added: false }]);
  expect(readFileSync(real, "utf8")).toBe(
    `\ufeff# Shop\r\nBe brief.\r\n- \\# Round ## once, see \\@docs/tax.md <!-- rule:${round} -->\r\n`,
  );
  expect(lstatSync(join(cwd, "CLAUDE.md")).isSymbolicLink()).toBe(true);
  expect(statSync(real).mode & 0o777).toBe(0o640);

  expect(await home.attempt(["rules", "apply", install, "--text", "?!"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("no words"),
  });
  await home.json(["rules", "apply", install, "--to", "memory", "--project", "shop"]);
  expect(home.read(`projects/${cwd.replace(/[^A-Za-z0-9]/g, "-")}/memory/MEMORY.md`)).toContain("`npm install`");
  expect((await json("rules")).rules).toEqual([]);
});

test("a rule goes where Claude Code reads it, and switches nothing off @slow", async () => {
  const { home, cwd, json } = await troubledProject();
  writeFileSync(join(cwd, "AGENTS.md"), "Be brief.\n");
  home.write("settings.json", JSON.stringify({ autoMemoryDirectory: "~/notes" }));
  const [round, install] = (await json("rules")).rules.map(({ id }) => id);
  await json("rules", "apply", round);
  await json("rules", "apply", install, "--to", "memory");
  expect(existsSync(join(cwd, "CLAUDE.md"))).toBe(false);
  expect(readFileSync(join(cwd, "AGENTS.md"), "utf8")).toMatch(/^Be brief.\n- Never round/);
  expect(readFileSync(join(home.root, "notes/MEMORY.md"), "utf8")).toContain("`npm install`");
  expect((await json("rules")).rules).toEqual([]);
});
