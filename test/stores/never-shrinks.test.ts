import { appendFileSync, cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createMachine, prepareMachine } from "../privacy/prepared-home.ts";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { editDay, readDay, startSession } from "../support/history.ts";

const DAY = "2026-03-02";
const copyMachine = await prepareMachine((home) => {
  startSession(home, { id: "desk", branch: "feat/x" })
    .turn(`${DAY}T10:00Z`, "feed the quokka", "Fed.", [{ edit: "hay.ts" }])
    .turn(`${DAY}T11:00Z`, "brush the numbat");
  startSession(home, { id: "client", cwd: "/home/dev/client" }).turn(`${DAY}T14:00Z`, "price the tender");
});

/** Removes the archive, its backups and the transcripts. */
function loseArchive(home) {
  const names = readdirSync(home.path("ccrecall")).filter((name) => /^(?:archive|backups)/.test(name));
  for (const name of ["projects", ...names.map((each) => `ccrecall/${each}`)])
    rmSync(home.path(name), { recursive: true });
}

test.concurrent.for([
  ["--before", "2026-03-04"],
  ["--project", "acme-api"],
])("forget %s on one machine leaves the other's work in its backup @slow", async (options, { onTestFinished }) => {
  const { run, shared } = copyMachine(onTestFinished);
  const laptop = createMachine(onTestFinished);
  startSession(laptop.home).turn(`${DAY}T20:00Z`, "pet the dingo");
  await laptop.run("import", shared);
  await laptop.run("forget", ...options, "--yes");
  await laptop.run("export", shared);
  await run("import", shared);
  await run("export", shared);

  await laptop.run("import", shared);
  expect(findBytes(ourFolders(laptop.home), "quokka")).toEqual([]);
  const fresh = createMachine(onTestFinished);
  cpSync(laptop.home.path("projects"), fresh.home.path("projects"), { recursive: true });
  await fresh.run("import", shared);
  expect(readDay(fresh.home, DAY)).toContain("Summary of feed the quokka");
  expect((await fresh.home.json(["search", "--raw", "numbat"])).hits).toMatchObject([{ session: "desk" }]);
  expect(findBytes(ourFolders(fresh.home), "dingo")).toEqual([]);
});

test.concurrent("a machine that has lost its archive and its log only adds to its backup @slow", async ({
  onTestFinished,
}) => {
  const { home, run, shared } = copyMachine(onTestFinished);
  const [thread] = readdirSync(home.path("work-timeline/threads"));
  appendFileSync(home.path(`work-timeline/threads/${thread}`), "\n## Mine\n\nRing Al.\n");
  editDay(home, DAY, (text) => `${text}\n## Notes\n\nRing Bob.\n\nRing Cy.\n`);
  await run("export", shared);
  editDay(home, DAY, (text) => text.replace("Ring Cy.", ""));
  await run("export", shared);
  expect(findBytes([shared], "Ring Cy")).toEqual([]);

  loseArchive(home);
  rmSync(home.path("work-timeline"), { recursive: true });
  startSession(home, { id: "desk", cwd: "/home/dev/other" }).turn(`${DAY}T16:00Z`, "wash Bluebird's wombat");
  await run("forget", "--match", "Bluebird", "--yes");
  for (let time = 0; time < 2; time++) expect((await run("export", shared)).stdout).toContain("has lost");

  const fresh = createMachine(onTestFinished);
  await fresh.run("import", shared);
  for (const text of ["Summary of feed the quokka", "wombat", "Ring Bob.", "Daily Summary"])
    expect(readDay(fresh.home, DAY)).toContain(text);
  expect(findBytes(ourFolders(fresh.home), "Ring Al.")).not.toEqual([]);
  expect((await fresh.home.json(["search", "--raw", "quokka"])).hits).toMatchObject([{ project: "acme-api" }]);
});

test.concurrent.for(["this version", "an earlier version"])(
  "a folder that was copied under %s is another machine, and exports its whole past @slow",
  async (version, { onTestFinished }) => {
    const { home, run, shared } = copyMachine(onTestFinished);
    const twin = createMachine(onTestFinished);
    if (version === "this version") await run("sync", "--no-llm");
    cpSync(home.config, twin.home.config, { recursive: true, preserveTimestamps: true });
    editDay(home, DAY, (text) => `${text}\nRing Bob.\n`);
    await run("export", shared);
    await twin.run("export", shared);
    expect(readdirSync(shared)).toHaveLength(2);
    expect(findBytes([shared], "Ring Bob")).toHaveLength(1);
    expect(findBytes([shared], "Summary of price the tender")).toHaveLength(2);
  },
);

test.concurrent("a private project stays private, and import says what it left out @slow", async ({
  onTestFinished,
}) => {
  const { run, shared } = copyMachine(onTestFinished);
  await run("config", "set", "privateProjects", "acme-api");
  await run("export", shared);
  const fresh = createMachine(onTestFinished);
  await fresh.run("config", "set", "excludedProjects", "client");
  const { stdout } = await fresh.run("import", shared);
  expect(stdout).toMatch(/Added to privateProjects.*acme-api.\nLeft out, as they are excluded: 2 events, 1 log item/);
  expect((await fresh.home.json(["search", "quokka"])).hits).toEqual([]);

  await fresh.run("config", "unset", "excludedProjects");
  await fresh.run("import", shared);
  expect((await fresh.home.json(["search", "tender"])).hits).toMatchObject([{ session: "client" }]);
});

test.concurrent("excluded work leaves the backup, though the archive no longer has it @slow", async ({
  onTestFinished,
}) => {
  const { home, run, shared } = copyMachine(onTestFinished);
  loseArchive(home);
  await run("config", "set", "excludedProjects", "client");
  await run("export", shared);
  expect(findBytes([shared], "tender")).toEqual([]);
  expect(findBytes([shared], "Summary of feed the quokka")).not.toEqual([]);
});

test.concurrent("the exports of two machines of the first release import whole @slow", async ({ onTestFinished }) => {
  const { home, run } = createMachine(onTestFinished);
  startSession(home, { id: "desk-3" }).turn(`${DAY}T13:00Z`, "plan the zanzibar deal");
  startSession(home).turn("2026-03-04T10:00Z", "run the benchmark");
  const { stdout, stderr } = await run("import", join(import.meta.dirname, "../fixtures/export-v1"));
  expect(stderr).toBe("");
  expect(stdout).toMatch(/2 machines: 6 new events.\n.*check privateProjects.$/);
  expect(readDay(home, DAY)).toMatch(/Daily Summary.*AI: feed the quokka.*AI: brush the numbat.*Ring the wallaby/s);
  expect(readDay(home, "2026-03-03")).toContain("AI: wash the wombat");
  expect(home.read("work-timeline/threads/hay.md")).toContain("numbat");
  expect((await home.json(["task"])).tasks).toHaveLength(1);
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
  // That version masked a text inside other words too, and its records keep that meaning.
  expect(readDay(home, "2026-03-04")).toContain("bench(forgotten)");
});

test.runIf(existsSync("/proc"))("an export to a folder that cannot be made says so at once", async () => {
  const result = await createMachine().home.attempt(["export", "/proc/x"], { timeout: 20_000 });
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("/proc/x cannot be created") });
});
