import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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

test("the page holds each local day's work, with the cost that `cost` gives", async () => {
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

test("filters keep other work out of the file", async () => {
  const home = await workTwoDays();

  const project = await view(home, "--project", "storefront", "--out", "shop.html");
  const period = await view(home, "--until", "2026-03-02");

  expect(project.path).toBe(join(home.root, "shop.html"));
  expect(project.html).toContain("mend the checkout");
  expect(project.html).not.toMatch(/acme-api|off by a cent|A day well spent/);
  expect(period.days.map(({ date }) => date)).toEqual(["2026-03-02"]);
});

test("an empty history gives a page, and a folder for --out an error", async () => {
  const home = createHome();

  expect(await view(home)).toMatchObject({ days: [], threads: [] });
  expect(await home.attempt(["view", "--no-open", "--out", "bin"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("is not a file"),
  });
});
