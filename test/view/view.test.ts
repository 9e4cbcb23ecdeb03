import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepository } from "../support/git.ts";
import { addClaude, commit, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

async function view(home, ...args) {
  const { stdout: path, stderr } = await home.run(["view", "--no-open", ...args]);
  expect(stderr).toBe("");
  const html = readFileSync(path, "utf8");
  return { path, html, ...JSON.parse(html.match(/<script id="overview"[^>]*>(.*?)<\/script>/s)[1]) };
}

async function workTwoDays() {
  const home = createHome({ TZ: "Europe/Berlin" });
  setClock(home, "2026-03-05T12:00Z");
  addClaude(home);
  startSession(home, { id: "019a0000-aaaa-7000-8000-000000000000", branch: "fix/tax" })
    .turn("2026-03-02T09:02Z", "why is the total off by a cent")
    .turn("2026-03-02T09:16Z", "round once", "Rounded.", [commit("e52a9b1", "Keep $& and </script><!--", "fix/tax")]);
  startSession(home, { id: "019a0000-bbbb-7000-8000-000000000000", cwd: "/home/dev/storefront" }).turn(
    "2026-03-02T23:31Z",
    "mend the checkout",
  );
  await home.run(["sync", "--backfill", "all", "--yes"]);
  return home;
}

test("the page holds each local day's work, with the cost that `cost` gives @slow", async () => {
  const home = await workTwoDays();

  const { path, days, threads } = await view(home);

  expect(path).toBe(home.path("ccrecall/view.html"));
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(days).toMatchObject([
    {
      date: "2026-03-02",
      minutes: 14,
      summary: expect.stringContaining("A day well spent."),
      entries: [
        { start: 600, length: 15, project: "acme-api", text: "Summary of why is the total off by a cent" },
        { start: 615, branch: "fix/tax", session: "019a0000-aaaa" },
      ],
      commits: [{ start: 616, hash: "e52a9b1", subject: "Keep $& and </script><!--" }],
    },
    { date: "2026-03-03", entries: [{ start: 30, project: "storefront" }] },
  ]);
  expect(threads).toMatchObject([{ projects: ["acme-api"], entries: 2, last: "2026-03-02" }]);
  const { rows } = await home.json(["cost"]);
  expect(rows[0].usd).toBeGreaterThan(0);
  expect(days.map(({ shares }) => shares[0].usd)).toEqual(rows.map(({ usd }) => usd));
});

test("an entry opens to its prompts, commits and commands, and its figures add up to those of other commands @slow", async () => {
  const home = await workTwoDays();

  const { days, threads, resume } = await view(home);

  const [{ entries, commits, minutes }] = days;
  expect(entries).toMatchObject([
    { asked: ["why is the total off by a cent"], thread: threads[0].slug },
    { asked: ["round once"], thread: threads[0].slug },
  ]);
  expect(commits).toMatchObject([{ entry: 1 }]);
  const { session, message } = entries[1];
  expect((await home.run(["show", session, "--around", String(message)])).stdout).toContain("round once");
  expect(resume[session]).toContain("claude --resume 019a0000-aaaa-7000-8000-000000000000");
  const project = (await home.json(["projects"])).projects.find(({ project }) => project === "acme-api");
  const [thread] = (await home.json(["threads"])).threads;
  expect(entries[0].minutes + entries[1].minutes).toBeCloseTo(project.minutes, 1);
  expect(entries[0].usd + entries[1].usd).toBeCloseTo(project.cost.usd, 5);
  expect(days[0].shares).toMatchObject([{ minutes, usd: project.cost.usd }]);
  expect(threads[0]).toMatchObject({ minutes: thread.minutes, usd: thread.cost.usd });
});

test("the page and `day` count the same time and commits, also one that was made by hand and found later @slow", async () => {
  const home = createHome();
  setClock(home, "2026-03-05T12:00Z");
  const repository = await createRepository(home, "shop");
  startSession(home, { cwd: repository.path })
    .turn("2026-03-02T09:02Z", "why is the total off by a cent")
    .turn("2026-03-02T09:10Z", "round once", "Rounded.", [commit("e52a9b1", "Round once")]);
  await home.run(["sync", "--no-llm"]);
  await repository.git("commit", "--allow-empty", "--date=2026-03-02T15:00:00Z", "-m", "Fix a typo");
  await home.run(["sync", "--no-llm"]);

  const { minutes, commits } = (await view(home)).days.find(({ date }) => date === "2026-03-02");

  expect(commits.map(({ entry }) => entry)).toEqual([0, undefined]);
  expect((await home.json(["day", "2026-03-02"])).summary).toContain(`${minutes} min on shop, with 2 commits.`);
});

test("a page for sharing holds no prompt, reply, home folder or resume command @slow", async () => {
  const home = createHome();
  setClock(home, "2026-03-05T12:00Z");
  const subject = `Stop reading /Users/marta/.netrc and ${home.root}/notes`;
  startSession(home, { branch: "fix/tax" })
    .turn("2026-03-02T09:02Z", "why does the zebra invoice total come out wrong", "The giraffe table rounds twice.")
    .turn("2026-03-02T09:16Z", "then mend the zebra invoice rounding in both places", "The giraffe table is mended.", [
      { edit: "src/tax.ts" },
    ]);
  startSession(home, { cwd: "/home/dev/storefront" }).turn("2026-03-03T09:02Z", "commit the zebra", "Done, giraffe.", [
    commit("e52a9b1", subject),
  ]);
  startSession(home).turn("2026-03-04T09:02Z", "Implement the following plan:\n\n# Plan: Feed the zebra", "Fed.");
  await home.run(["sync", "--no-llm"]);

  const whole = await view(home);
  const shared = await view(home, "--no-conversations");

  expect(whole.threads[0].state).toContain("zebra");
  for (const secret of ["zebra", "giraffe", "marta", "--resume", home.root]) {
    expect(whole.html).toContain(secret);
    expect(shared.html).not.toContain(secret);
  }
  expect(shared.days[0].entries[0]).toMatchObject({ text: "Work without a summary", thread: shared.threads[0].slug });
  expect(shared.days[1].entries[0].text).toBe("Stop reading ~/.netrc and ~/notes");
  expect(shared.days.map(({ shares }) => shares)).toEqual(whole.days.map(({ shares }) => shares));
});

test("in a very long log, only the latest days carry their entries, and --until gives the others @slow", async () => {
  const home = createHome();
  setClock(home, "2026-03-05T12:00Z");
  const entry = (name) => `- **shop** — Did ${name}\n    - \`09:01\` ask ${name}\n`;
  const writeDay = (date, entries) =>
    home.write(`work-timeline/${date}.md`, `# ${date}\n\n## 09:00–09:15\n\n${entries}`);
  writeDay("2026-03-01", `${entry("early")}    - decision: Keep Postgres (user, message 2)\n`);
  writeDay("2026-03-02", Array.from({ length: 5000 }, (_, index) => entry(index)).join(""));
  await home.run(["sync", "--no-llm"]);

  const { stdout, stderr } = await home.run(["view", "--no-open"]);
  const html = readFileSync(stdout, "utf8");

  expect(stderr).toContain("--until 2026-03-01");
  expect(html.includes("ask 4999")).toBe(true);
  expect(html.includes("Did early")).toBe(false);
  expect((await view(home, "--since", "2026-01-01")).days.map(({ entries }) => entries.length)).toEqual([1, 5000]);
  expect((await view(home, "--until", "2026-03-01")).days[0].entries).toMatchObject([{ asked: ["ask early"] }]);
});

test("filters keep other work out of the file @slow", async () => {
  const home = await workTwoDays();

  const project = await view(home, "--project", "storefront", "--out", "shop.html");
  const period = await view(home, "--until", "2026-03-02");

  expect(project.path).toBe(join(home.root, "shop.html"));
  expect(project.html).toContain("mend the checkout");
  expect(project.html).not.toMatch(/acme-api|off by a cent|A day well spent/);
  expect(period.days.map(({ date }) => date)).toEqual(["2026-03-02"]);
  expect(await view(home, "--since", "2026-03-04")).toMatchObject({ days: [], hasOtherWork: true });
});

test("an empty history gives a page, and a folder for --out an error", async () => {
  const home = createHome();

  expect(await view(home)).toMatchObject({ days: [], threads: [], hasOtherWork: false });
  expect(await home.attempt(["view", "--no-open", "--out", "bin"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("is not a file"),
  });
});
