import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { injectionOf, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const RULE = "Invoices round the tax once, on the total";

function setUp() {
  const home = createHome();
  const [shop, blog] = ["shop", "blog"].map((name) => join(home.root, name));
  for (const folder of [shop, blog]) mkdirSync(folder);
  const add = async (text, cwd = shop) => (await home.json(["remember", text], { cwd })).notes[0];
  const list = async (cwd = shop) => (await home.json(["remember", "--list"], { cwd })).notes.map(({ text }) => text);
  const ask = (cwd, prompt) => injectionOf(home, "user-prompt-submit", startSession(home, { cwd }).input({ prompt }));
  return { home, shop, blog, add, list, ask };
}

test("a note is redacted, found with no sync, and can be edited by command or by hand, and forgotten", async () => {
  const { home, shop, add, list, ask } = setUp();
  const { id, file, project } = await add(`${RULE}. DB_PASSWORD=hunter2hunter2`);
  expect(project).toBe("shop");
  expect(home.read(`work-timeline/${file}`)).not.toContain("hunter2");
  expect(await ask(shop, "how do invoices round the tax?")).toContain(RULE);
  await home.run(["remember", "--edit", id, "Ship on Tuesdays"]);
  home.write(
    `work-timeline/${file}`,
    home.read(`work-timeline/${file}`).replace("Tuesdays", "trains PASSWORD=hunter2hunter2"),
  );
  expect((await home.json(["search", "trains"])).hits).toMatchObject([
    { snippet: "Ship on trains PASSWORD=[REDACTED]", project: "shop" },
  ]);
  await home.run(["remember", "--forget", id]);
  expect(await list()).toEqual([]);
  for (const args of [[], [" "], ["--forget", id], ["--list", "words"], ["long ".repeat(300)]])
    expect((await home.attempt(["remember", ...args])).exitCode).toBe(2);
});

test("a note leads on its topic, is silent off it, and leaves its repository only when recall is asked for @slow", async () => {
  const { home, shop, blog, add, ask } = setUp();
  startSession(home, { cwd: shop })
    .turn("2026-03-02T10:00Z", "how should invoices round the tax?", "Invoices round the tax on each line.")
    .turn("2026-03-02T11:00Z", "the PDF footer of invoices overlaps", "Fixed the PDF footer margin.");
  await home.run(["sync", "--no-llm"]);
  await add(RULE);
  const kinds = async (query) => (await home.json(["search", query])).hits.map(({ kind }) => kind);
  expect(await kinds("tax rounding of invoices")).toEqual(["remembered", "session"]);
  expect(await kinds("why are invoices slow")).not.toContain("remembered");
  expect(await kinds("PDF footer of invoices")).toEqual(["session"]);
  expect(await ask(blog, "how do invoices round the tax?")).toBeUndefined();
  expect(await ask(blog, "what did we decide last time about rounding the tax?")).toMatch(
    /on the total[\s\S]*each line/,
  );
});

test("decisions, rules, brief and the hook after a compaction show this project's notes @slow", async () => {
  const { home, shop, blog, add } = setUp();
  const session = startSession(home, { cwd: shop }).turn("2026-03-02T10:00Z", "mend the footer");
  await home.run(["sync", "--no-llm"]);
  await add(RULE);
  await add("Posts go out on Fridays", blog);
  const texts = [await injectionOf(home, "session-start", session.input({ source: "compact" }))];
  for (const command of ["decisions", "rules", "brief"]) texts.push((await home.run([command], { cwd: shop })).stdout);
  for (const text of texts) {
    expect(text).toContain(RULE);
    expect(text).not.toContain("Fridays");
  }
  expect((await home.json(["decisions", "friday"], { cwd: shop })).remembered).toMatchObject([{ project: "blog" }]);
});

test("the private and excluded lists, forget and a purge reach notes @slow", async () => {
  const { home, shop, blog, add, list } = setUp();
  await add(RULE);
  await add("Posts about Bluebird go out on Fridays", blog);
  await home.run(["config", "set", "privateProjects", "shop"]);
  expect([(await list(shop)).length, (await list(blog)).length]).toEqual([2, 1]);
  await home.run(["config", "set", "excludedProjects", "shop"]);
  expect(await list(shop)).toHaveLength(1);
  expect((await home.attempt(["remember", "more"], { cwd: shop })).stderr).toContain("excludedProjects");
  await home.run(["export", "out"]);
  const [machine] = readdirSync(join(home.root, "out"));
  expect(readdirSync(join(home.root, "out", machine, "timeline/remembered"))).toHaveLength(1);
  await home.run(["forget", "--match", "Bluebird", "--yes"]);
  const files = () => readdirSync(home.path("work-timeline/remembered"));
  expect(
    files()
      .map((name) => home.read(`work-timeline/remembered/${name}`))
      .join(),
  ).not.toContain("Bluebird");
  await home.run(["forget", "--project", "blog", "--yes"]);
  expect(files()).toHaveLength(1);
  await home.run(["uninstall", "--purge", "--yes"]);
  expect(existsSync(home.path("work-timeline"))).toBe(false);
});

test("notes, edits and deletions travel to another machine, and a lost log gets its notes back @slow", async () => {
  const [first, second] = [setUp(), setUp()];
  const out = join(first.home.root, "out");
  const carry = async () => {
    await first.home.run(["export", out]);
    await second.home.run(["import", out]);
  };
  const [kept, dropped] = [await first.add(RULE), await first.add("Ship on Tuesdays")];
  await carry();
  expect(await second.list()).toHaveLength(2);
  await first.home.run(["remember", "--edit", kept.id, "Round each line"]);
  await first.home.run(["remember", "--forget", dropped.id]);
  await carry();
  expect(await second.list()).toEqual(["Round each line"]);
  rmSync(first.home.path("work-timeline"), { recursive: true });
  await first.home.run(["export", out]);
  await first.home.run(["import", out]);
  expect(await first.list()).toEqual(["Round each line"]);
});
