import { beforeAll, expect, test } from "vitest";
import { addClaude, setClock, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";

async function setUp(home = createHome()) {
  setClock(home, "2026-03-10T12:00Z");
  startSession(home, { id: "aaaa1111-0000", branch: "fix/ssl" }).turn(
    "2026-03-02T10:00Z",
    "the build dies on the new runner",
    "OpenSSL 3 dropped md4, so webpack now hashes with sha256.",
    [{ run: "npm run build", output: "Error: ERR_OSSL_EVP_UNSUPPORTED", fails: true }],
  );
  startSession(home, { id: "aaaa2222-0000", cwd: "/home/dev/my shop" }).turn(
    "2026-03-09T10:00Z",
    "speed up the build",
    "Cached it.",
  );
  await home.run(["sync", "--no-llm"]);
  return home;
}

// For the tests that only read.
const home = createSharedHome();
beforeAll(async () => {
  await setUp(home);
});

test("a hit says when, where and what, and how to read on and resume", async () => {
  const { stdout } = await home.run(["search", "when did I fix that OpenSSL thing?"]);
  for (const part of [
    "2026-03-02 10:00 · acme-api · fix/ssl",
    "dropped md4",
    "ccrecall show aaaa1111 --around 2",
    "claude --resume aaaa1111-0000",
  ]) {
    expect(stdout).toContain(part);
  }
  expect((await home.run(["show", "aaaa1111", "--around", "2"])).stdout).toContain("ERR_OSSL_EVP_UNSUPPORTED");
  expect((await home.json(["show", "aaaa2"])).resume).toBe("claude --resume aaaa2222-0000");
});

test("the filters narrow search, sessions and day @slow", async () => {
  const ids = async (...args) => (await home.json(["search", "build", ...args])).hits.map(({ id }) => id);
  expect(await ids("--since", "yesterday")).toEqual(["aaaa2222"]);
  expect(await ids("--until", "2026-03-02")).toEqual(["aaaa1111"]);
  expect(await ids("--project", "ACME")).toEqual(["aaaa1111"]);
  expect(await ids("--session", "aaaa2")).toEqual(["aaaa2222"]);
  expect(await ids("--raw", "runner")).toEqual(["aaaa1111"]);
  expect((await home.json(["sessions", "--project", "/home/dev/my shop"])).sessions).toMatchObject([
    { id: "aaaa2222" },
  ]);
  expect((await home.json(["day", "yesterday", "--project", "shop"])).entries).toMatchObject([
    { summary: "Working on: speed up the build" },
  ]);
  expect((await home.json(["day", "yesterday", "--project", "acme-api"])).entries).toEqual([]);
});

test("the current session is the one the command runs in, with its latest turns, or else the latest in the folder @slow", async () => {
  const home = await setUp();
  const session = startSession(home, { cwd: home.root }).turn("2026-03-10T10:00Z", "rename the lemur", "Renamed.", [
    { edit: "lemur.ts" },
  ]);
  const inside = { env: { CLAUDE_CODE_SESSION_ID: session.id } };
  expect((await home.json(["search", "lemur", "--session", "current"], inside)).hits).toMatchObject([
    { session: session.id },
  ]);
  expect((await home.json(["search", "--raw", "--tool", "edit", "lemur"])).hits).toMatchObject([{ from: "Edit" }]);
  const { messages, compacted } = await home.json(["show", "--session", "current", "--recent", "2"]);
  expect([compacted, ...messages.map(({ text }) => text)]).toEqual([false, "rename the lemur", "Renamed."]);
});

test.for([
  [["show", "aaaa"], "Several sessions"],
  [["search", "x", "--since", "blue"], "--since must be a date"],
  [["search", "x", "--project", "nope"], "Known projects: acme-api, my shop"],
  [["search", "x", "--limit", "0"], "1 or more"],
  [["day", "last week"], "more than a day"],
  [["serch"], "Did you mean search?"],
  [["config", "set", "bucketMinutes", "7"], "a divisor of 60"],
])("misuse exits with 2 and names the cause: %j", async ([args, cause]) => {
  expect(await home.attempt(args)).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test("a search with no hits is no failure", async () => {
  expect(await createHome().json(["search", 'near("a" *) ^x:'])).toMatchObject({ confident: false, hits: [] });
});

test("doctor says what is owed, why, what today cost and how far the log is behind @slow", async () => {
  const home = await setUp();
  const claude = addClaude(home);
  const session = startSession(home).turn("2026-03-10T10:00Z", "one");
  await home.run(["sync"]);
  claude.fail("You've hit your 5-hour limit");
  session.turn("2026-03-10T11:00Z", "two");
  await home.run(["sync"]);
  session.turn("2026-03-10T11:30Z", "three");
  const { stdout, exitCode } = await home.attempt(["doctor"]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/✗ Pending +1 entry.*5-hour limit\n +Fix: /);
  expect(stdout).toMatch(/Today +2 calls.*1000 tokens, <\$0.01 API equivalent/);
  expect(stdout).toMatch(/Log .*behind: \d+ KB in 1 transcript unread/);
});

async function withLongTurn() {
  const home = createHome();
  const reads = Array.from({ length: 30 }, (_, index) => ({ run: `ls src/part${index}`, output: "index.ts" }));
  const steps = [...reads, { run: "deploy --dry-run", output: "would upload 14 files\nretries: 7" }, ...reads];
  startSession(home, { id: "long" })
    .turn("2026-03-02T09:00Z", "say hello", "Hello.")
    .turn("2026-03-02T10:00Z", "rehearse the deploy", "The dry run is clean.", steps);
  await home.run(["sync", "--no-llm"]);
  const show = async (...flags) => (await home.json(["show", "long", ...flags])).messages;
  return { home, show };
}

test("--around gives the turn of a message, and of the nearest if the number is too high @slow", async () => {
  const { home, show } = await withLongTurn();
  expect((await show("--around", "33")).map(({ message }) => message)).toEqual([2, 31, 32, 33, 34, 35, 64]);
  const { stdout } = await home.run(["show", "long", "--around", "999"]);
  expect(stdout).toMatch(/rehearse the deploy[\s\S]*The dry run is clean[\s\S]*no message 999/);
});

test("--grep gives the parts that hold the words in any form, or the exact text @slow", async () => {
  const { show } = await withLongTurn();
  expect(await show("--grep", "retry")).toMatchObject([{ message: 33, output: expect.stringContaining("retries: 7") }]);
  expect((await show("--grep", "dry run")).map(({ message }) => message)).toEqual([33, 64]);
  expect((await show("--grep", '"--dry-run"')).map(({ message }) => message)).toEqual([33]);
  expect(await show("--grep", "kafka")).toEqual([]);
});

test("a quoted phrase in --raw is exact, and --or adds wordings @slow", async () => {
  const { home } = await withLongTurn();
  const find = async (...words) => (await home.json(["search", "--raw", ...words])).hits.map(({ message }) => message);
  expect(await find('"--dry-run"')).toEqual([33]);
  expect(await find('"dry run"', "--or", "say hello")).toEqual([64, 0]);
});

test("a session's summary is asked for once, and names only files that were edited @slow", async () => {
  const home = createHome();
  const claude = addClaude(home);
  const { id } = startSession(home).turn("2026-03-02T10:00Z", "one", "Done.", [{ edit: "a.ts" }]);
  await home.run(["sync", "--no-llm"]);
  claude.answer({ summary: "Built it.", decisions: ["Kept it small"], files: ["made-up.ts"] });
  await home.run(["show", id, "--summary"]);
  expect((await home.json(["show", id, "--summary"])).summary).toBe(
    "Built it.\n\nDecisions:\n\n- Kept it small\n\nFiles:\n\n- `a.ts`",
  );
  expect(claude.calls()).toHaveLength(1);
});
