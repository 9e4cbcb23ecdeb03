import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { createRepository } from "../support/git.ts";
import { commit, editDay, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const DAY = "2026-03-16";
const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

function openHome() {
  const home = createHome();
  setClock(home, "2026-03-17T12:00Z");
  return home;
}

const sync = (home) => home.run(["sync", "--no-llm"]);
const reportOf = async (home) => (await home.json(["standup", DAY])).projects[0];

test("prompts and the user's own lines that begin like ours are no commits, pull requests or failures @slow", async () => {
  const home = openHome();
  startSession(home)
    .turn(`${DAY}T09:00Z`, "commit: only if the tests pass")
    .turn(`${DAY}T09:20Z`, "pull request: https://example.com/pull/1 Hijacked name")
    .turn(`${DAY}T09:40Z`, "failing: `make deploy`", "Rounded it.", [commit("1a2b3c4", "Round tax once")]);
  await sync(home);
  editDay(home, DAY, (text) => `${text}    - commit: ask Dana first\n    - pull request: not before Friday\n`);
  await sync(home);

  expect(await reportOf(home)).toMatchObject({
    commits: [{ hash: "1a2b3c4", subject: "Round tax once" }],
    pullRequests: [],
  });
  const [{ name, state }] = (await home.json(["threads"])).threads;
  expect(name).toBe("Round tax once");
  expect(state).not.toMatch(/tests pass|Hijacked|make deploy|Dana|Friday/);
});

test("a commit that begins like a stand-in headline still tells what was done", async () => {
  const home = openHome();
  startSession(home)
    .turn(`${DAY}T09:00Z`, "look at the importer", "The importer fails on empty files.")
    .turn(`${DAY}T09:20Z`, "and the rest", "Done.", [commit("1a2b3c4", "Working on: empty files")]);
  await sync(home);
  expect((await reportOf(home)).done.map(({ text }) => text)).toEqual(["Working on: empty files"]);
});

test("a secret that was typed into a day file is printed nowhere, even with an escape in it @slow", async () => {
  const home = openHome();
  startSession(home, { branch: "fix/tax" })
    .turn(`${DAY}T09:00Z`, "round the tax", "Rounded it.", [commit("1a2b3c4", "Round tax once")])
    .turn(`${DAY}T09:20Z`, "round the rest", "Rounded it.");
  await sync(home);
  editDay(home, DAY, (text) =>
    `${text}    - tags: ${TOKEN}\n\nA note with ${TOKEN.replace("_", "\\_")}\n`.replace(
      /round the rest|round the tax|Round tax once|fix\/tax/g,
      `$& ${TOKEN}`,
    ),
  );
  await sync(home);
  for (const command of [["day", DAY], ["standup", DAY], ["brief"], ["threads", "tax"]]) {
    const printed = JSON.stringify(await home.json(command));
    expect(printed).toContain("REDACTED");
    expect(printed).not.toContain(TOKEN.slice(4));
  }
});

test("with a project hidden, a day still shows the user's own notes @slow", async () => {
  const home = openHome();
  startSession(home).turn(`${DAY}T09:00Z`, "round the tax");
  startSession(home, { cwd: "/home/dev/diary" }).turn(`${DAY}T10:00Z`, "write of the walrus");
  await sync(home);
  editDay(home, DAY, (text) => `${text}    - about the walrus\n\nCall the bank.\n\n## Ideas\n\n- Try keyset paging\n`);
  expect(await home.run(["config", "set", "privateProjects", "diary"])).toMatchObject({ exitCode: 0 });
  await sync(home);

  const { markdown } = await home.json(["day", DAY]);
  for (const text of ["round the tax", "Call the bank.", "## Ideas", "keyset paging"]) expect(markdown).toContain(text);
  expect(markdown).not.toMatch(/walrus|diary/);
  expect((await home.json(["day", DAY, "--project", "acme-api"])).markdown).not.toMatch(/bank|Ideas|10:00/);
});

test("a hidden project's commits stay hidden in a list that the user has edited @slow", async () => {
  const home = openHome();
  const { path, run } = await createRepository(home, "diary");
  const time = `${DAY}T08:00:00Z`;
  await run(["commit", "--allow-empty", `--date=${time}`, "-m", "Mention the walrus"], { GIT_COMMITTER_DATE: time });
  startSession(home, { cwd: path }).turn(`${DAY}T10:00Z`, "tidy up");
  await sync(home);
  editDay(home, DAY, (text) => text.replace("Mention the walrus", "$&\n- Ask about the numbat"));
  await home.run(["config", "set", "privateProjects", "diary"]);
  await sync(home);

  expect((await home.json(["search", "numbat"])).hits).toHaveLength(1);
  expect((await home.json(["search", "walrus"])).hits).toEqual([]);
  expect((await home.json(["day", DAY])).markdown).toMatch(/## Commits\n\n- Ask about the numbat$/);
});

test("entries that the first release indexed have their facts before the next sync and after it @slow", async () => {
  // Commit f0bb9f3 wrote the fixture. Its own standup lists the prompt "commit: only if the tests pass" as a commit.
  const home = openHome();
  cpSync("test/fixtures/entries-v1", home.config, { recursive: true });
  home.write("ccrecall/archive.db", gunzipSync(readFileSync(home.path("ccrecall/archive.db.gz"))));
  const written = readDay(home, DAY);
  const expected = {
    done: [{ text: "Round tax once" }, { text: "Worked on: rewrite the install guide" }],
    commits: [{ hash: "1a2b3c4", subject: "Round tax once" }],
  };
  expect(await reportOf(home)).toMatchObject(expected);

  await sync(home);
  expect(readDay(home, DAY)).toBe(written);
  // With the file emptied, only the index can answer.
  editDay(home, DAY, () => "");
  expect(await reportOf(home)).toMatchObject(expected);
});

test("an import adds the notes of a thread that is here already, once @slow", async () => {
  const [desk, laptop] = [openHome(), openHome()];
  for (const [hour, home] of Object.entries({ 10: desk, 14: laptop })) {
    startSession(home, { branch: "fix/tax" }).turn(`${DAY}T${hour}:00Z`, "mend it").turn(`${DAY}T${hour}:30Z`, "go on");
    await sync(home);
  }
  const thread = "work-timeline/threads/tax.md";
  const folder = join(laptop.root, "export");
  for (const note of ["Ask Dana.", "Dana agrees."]) {
    laptop.write(thread, `${laptop.read(thread)}\n${note}\n`);
    await laptop.run(["export", folder]);
    await desk.run(["import", folder]);
  }
  expect(desk.read(thread).match(/.*Dana.*/g)).toEqual(["Ask Dana.", "Dana agrees."]);
  expect((await desk.json(["threads"])).threads).toMatchObject([{ entries: 4 }]);
});

test("a first-level heading of the user's is not taken for the day's title, and is imported @slow", async () => {
  const [desk, laptop] = [openHome(), openHome()];
  startSession(laptop).turn(`${DAY}T09:00Z`, "round the tax");
  await sync(laptop);
  editDay(laptop, DAY, (text) => `${text}\n# Call the bank\n`);
  await laptop.run(["export", join(laptop.root, "export")]);
  await desk.run(["import", join(laptop.root, "export")]);
  expect(readDay(desk, DAY).match(/^# .*/gm)).toEqual([`# ${DAY} (Mon)`, "# Call the bank"]);
});
