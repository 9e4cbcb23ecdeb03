import { appendFileSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rebuildIndex } from "../../lib/archive/erase.ts";
import { openForWriting } from "../../lib/archive/open-for-writing.ts";
import { fingerprint, maskFingerprint } from "../../lib/redact/fingerprint.ts";
import { createMachine, prepareMachine } from "../privacy/prepared-home.ts";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { createRepository } from "../support/git.ts";
import { addClaude, readDay, startSession } from "../support/history.ts";

const DAYS = ["2026-03-02", "2026-03-03"];
const copyMachine = await prepareMachine((home) => {
  for (const day of DAYS) {
    startSession(home, { id: "secret", branch: "feat/x" }).turn(`${day}T10:00Z`, "plan the zanzibar deal");
    startSession(home, { id: "kept", branch: "feat/x" }).turn(`${day}T14:00Z`, "feed the quokka");
  }
});

test.concurrent.for([
  ["--match", "zanzibar", 1, 2],
  ["--match", "zanzibar", 5, 2],
  ["--session", "secret", 2, 1],
  ["--session", "secret", 5, 1],
])("forget %s %s, killed after %i writes, is finished by a sync @slow", async (row, { onTestFinished }) => {
  const [option, value, writes, entries] = row;
  const { home, run } = copyMachine(onTestFinished);
  const killer = join(home.root, "kill.cjs");
  writeFileSync(
    killer,
    `const fs = require("node:fs"), { renameSync } = fs;
    let count = 0;
    fs.renameSync = (from, to) => {
      renameSync(from, to);
      if (to.includes("work-timeline") && ++count === ${writes}) process.kill(process.pid, "SIGKILL");
    };`,
  );
  const env = { NODE_OPTIONS: `${home.env.NODE_OPTIONS} --require "${killer}"` };
  expect((await home.attempt(["forget", option, value, "--yes"], { env })).signal).toBe("SIGKILL");
  await run("sync", "--no-llm");
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
  for (const day of DAYS) expect(readDay(home, day).match(/<!-- session:/g)).toHaveLength(entries);
  expect(readdirSync(home.path("work-timeline/threads"))).toHaveLength(1);
});

test.concurrent("masking a text leaves the index and the known words as a rebuild would make them @slow", async ({
  onTestFinished,
}) => {
  const { home, run } = copyMachine(onTestFinished);
  startSession(home).turn(`${DAYS[0]}T18:00Z`, "count the zanzibars");
  await run("forget", "--match", "zanzibar", "--yes");
  const archive = openForWriting(home.path("ccrecall/archive.db"));
  archive.run("CREATE VIRTUAL TABLE temp.postings USING fts5vocab(main, passages, instance)");
  const read = () => [archive.all("SELECT term, doc FROM postings"), archive.all("SELECT word FROM words")];
  const masked = read();
  archive.write(() => rebuildIndex(archive));
  expect(masked).toEqual(read());
  expect(masked[1]).toContainEqual({ word: "forgotten" });
  archive.close();
});

test.concurrent("forgetting a session has no day grouped into threads again @slow", async ({ onTestFinished }) => {
  const { home, run } = copyMachine(onTestFinished);
  const archive = openForWriting(home.path("ccrecall/archive.db"));
  archive.run(`CREATE TRIGGER watch AFTER INSERT ON days WHEN NOT new.stitched
    BEGIN INSERT OR REPLACE INTO marks VALUES ('regrouped', new.date); END`);
  await run("forget", "--session", "secret", "--yes");
  expect(archive.value("SELECT value FROM marks WHERE name = 'regrouped'")).toBeUndefined();
  archive.close();
  const [thread] = readdirSync(home.path("work-timeline/threads"));
  expect(home.read(`work-timeline/threads/${thread}`).match(/session:\w+/g)).toEqual(["session:kept", "session:kept"]);
});

test.concurrent("forget refuses while the log's drive is away", async ({ onTestFinished }) => {
  const { home } = copyMachine(onTestFinished);
  renameSync(home.path("work-timeline"), home.path("away"));
  symlinkSync("drive", home.path("work-timeline"));
  const { exitCode, stdout, stderr } = await home.attempt(["forget", "--match", "zanzibar", "--yes"]);
  expect({ exitCode, stdout }).toEqual({ exitCode: 1, stdout: "" });
  expect(stderr).toContain("which does not exist");
});

test.for([
  ["Mark", "Mark's benchmark, mark_two and \\nMark", "(forgotten)'s benchmark, (forgotten)_two and \\n(forgotten)"],
  ["Иван", "Иван и Иванов", "(forgotten) и Иванов"],
  ["田中", "明日は田中さんに会う", "明日は(forgotten)さんに会う"],
  ["大学", "大学生は大学へ行く", "大学生は(forgotten)へ行く"],
  ["Acme", "这是Acme的项目", "这是(forgotten)的项目"],
  ["@acme", "bob@acme.com", "bob(forgotten).com"],
])("%s is masked only as a whole word", ([word, text, masked]) => {
  expect(maskFingerprint(text, fingerprint(word, true))).toBe(masked);
});

test.concurrent("the preview shows the hits, and longer words go only on request @slow", async ({ onTestFinished }) => {
  const { home, run } = createMachine(onTestFinished);
  startSession(home).turn(`${DAYS[0]}T10:00Z`, "Mark wrote the benchmark");
  const { stdout } = await run("forget", "--match", "Mark", "--yes");
  expect(stdout).toMatch(/«Mark» wrote.*unless you add --inside-words: benchmark/s);
  expect(readDay(home, DAYS[0])).toContain("(forgotten) wrote the benchmark");
  await run("forget", "--match", "Mark", "--inside-words", "--yes");
  expect(findBytes(ourFolders(home), "benchmark")).toEqual([]);
});

test.concurrent("forgetting a project keeps the notes on its sessions, and drops it as an added repository @slow", async ({
  onTestFinished,
}) => {
  const { home, run } = createMachine(onTestFinished);
  const { path } = await createRepository(home, "zanzibar");
  startSession(home, { id: "secret", cwd: path }).turn(`${DAYS[0]}T10:00Z`, "plan the deal");
  await run("projects", "add", path);
  await run("sync", "--no-llm");
  addClaude(home).behave(() => ({ result: JSON.stringify({ summary: "It was about Zanzibar." }) }));
  await run("show", "secret", "--summary");
  appendFileSync(home.path("work-timeline/sessions/secret.md"), "\nRing Bob.\n");
  await run("forget", "--project", "zanzibar", "--yes");
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
  expect(home.read("work-timeline/sessions/secret.md")).toBe("Ring Bob.\n");
});
