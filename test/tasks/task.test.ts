import { appendFileSync, cpSync, readdirSync, statSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { createRepository } from "../support/git.ts";
import { injectionOf, setClock, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";

const task = (home, ...args) => home.json(["task", ...args]);
const add = async (home, ...args) => (await task(home, "add", ...args)).id;
const ownFile = (home) => `ccrecall/tasks/${JSON.parse(home.read("ccrecall/identity.json")).machine}.jsonl`;
const send = (from, to) => cpSync(from.path(ownFile(from)), to.path(ownFile(from)));

describe("with a milestone and a linked session", () => {
  const home = createSharedHome();
  let ship, round;
  beforeAll(async () => {
    const tax = startSession(home, { id: "tax" });
    tax
      .turn("2026-03-02T10:00Z", "round the tax")
      .turn("2026-03-02T10:10Z", "test it")
      .turn("2026-03-02T14:00Z", "go on");
    startSession(home, { id: "other" }).turn("2026-03-02T10:20Z", "write the docs");
    await home.run(["sync", "--no-llm"]);
    ship = await add(home, "Ship invoices", "--milestone", "--project", "acme-api");
    round = await add(home, "Round the tax", "--parent", ship, "--status", "done");
    await add(home, "Convert credit notes", "--parent", ship, "--priority", "high");
    await Promise.all([ship, round, "jira-123"].map((id) => task(home, "link", id, "--session", "tax")));
  });

  test("the roadmap shows the progress, and the time and cost of the session once", async () => {
    const { milestones } = await task(home, "roadmap");
    const { total } = await home.json(["cost", "--session", "tax"]);
    expect(milestones).toMatchObject([{ done: 1, total: 2, sessions: ["tax"], minutes: 10, cost: { usd: total.usd } }]);
    expect(milestones[0].cost.output).toBe(total.output);
    expect((await home.run(["task", "roadmap"])).stdout).toContain("1 of 2 steps done");
  });

  test("the session lists its tasks and its outside ticket", async () => {
    expect(await task(home, "--session", "tax")).toMatchObject({
      tasks: [{ id: ship }, { id: round }],
      outside: ["JIRA-123"],
    });
  });

  test("the brief names the open tasks, also in a prompt", async () => {
    const brief = (await home.run(["brief"])).stdout;
    expect(brief).toMatch(/Tasks +- Convert credit notes/);
    expect(brief).not.toContain(round);
    const question = startSession(home).input({ prompt: "Where did we leave off?" });
    expect(await injectionOf(home, "user-prompt-submit", question)).toContain("Open tasks: Convert credit notes");
  });
});

test("an outside ticket shows its session until it is unlinked @slow", async () => {
  const home = createHome();
  startSession(home, { id: "tax" }).turn("2026-03-02T10:00Z", "round the tax");
  await home.run(["sync", "--no-llm"]);
  await task(home, "link", "jira-123", "--session", "tax");
  expect((await home.run(["task", "show", "JIRA-123"])).stdout).toContain("round the tax");
  await task(home, "unlink", "JIRA-123", "--session", "tax");
  expect(await home.attempt(["task", "show", "JIRA-123"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("No session is linked"),
  });
});

test("mistakes are refused and change nothing @slow", async () => {
  const home = createHome();
  const top = await add(home, "Top");
  const below = await add(home, "Below", "--parent", top);
  const before = home.read(ownFile(home));
  const mistakes = [
    [["edit", top, "--parent", below], "part of itself"],
    [["edit", top], "Say what to change"],
    [["add", " "], "title is empty"],
    [["add", "Tagged", "--tag", "x"], "unknown option"],
    [["link", "oops"], "No task's id"],
    [["remove", top], "--yes"],
  ];
  for (const [args, message] of mistakes) {
    expect(await home.attempt(["task", ...args])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(home.read(ownFile(home))).toBe(before);
});

test("a torn line and commands at once lose nothing, and secrets are not saved", async () => {
  const home = createHome();
  const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  await add(home, `Rotate ${secret}`, "--tags", secret);
  appendFileSync(home.path(ownFile(home)), '{"time":17');
  await Promise.all(["one", "two", "three"].map((title) => add(home, title)));
  const { tasks } = await task(home);
  expect(tasks.map(({ title }) => title).sort()).toEqual(["Rotate [REDACTED]", "one", "three", "two"]);
  expect(home.read(ownFile(home)).toLowerCase()).not.toContain(secret.toLowerCase());
  expect(statSync(home.path(ownFile(home))).mode & 0o777).toBe(0o600);
});

test("two machines that exchange files agree, though one's clock is ahead @slow", async () => {
  const [desk, laptop] = [createHome(), createHome()];
  setClock(desk, "2040-01-01");
  const api = await createRepository(desk, "api", "git@github.com:acme/api.git");
  const { id: one } = await desk.json(["task", "add", "One"], { cwd: api.path });
  const [two, gone] = [await add(desk, "Two"), await add(desk, "Gone")];
  send(desk, laptop);
  await task(laptop, "edit", one, "--title", "First", "--parent", two);
  await task(laptop, "remove", gone, "--yes");
  await task(desk, "edit", two, "--parent", one);
  await task(desk, "done", one);
  await task(desk, "edit", gone, "--title", "Back");
  send(desk, laptop);
  send(laptop, desk);
  laptop.write("ccrecall/tasks/copy.jsonl", `\uFEFF${desk.read(ownFile(desk)).trim().replaceAll("\n", "\r\n")}`);

  const merged = await task(desk, "--all");
  expect(readdirSync(desk.path("ccrecall/tasks"))).toHaveLength(2);
  expect(await task(laptop, "--all")).toEqual(merged);
  expect(merged.tasks).toMatchObject([
    { title: "Two", parent: null },
    { title: "First", status: "done", depth: 1, project: "github.com/acme/api" },
  ]);
});
