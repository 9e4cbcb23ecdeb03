import { appendFileSync, cpSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { readDay, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const [MONDAY, THURSDAY] = ["2026-03-02T10:00Z", "2026-03-05T15:00Z"].map(Date.parse);
const idAt = (time) => time.toString(16).padStart(12, "0").replace(/^.{8}/, "$&-").concat("-7000-8000-000000000000");
const [PARENT, CHILD] = [MONDAY, THURSDAY].map(idAt);

const event = (type, fields) => ({ type: "event_msg", payload: { type, ...fields } });
const header = (id, fields) => ({ type: "session_meta", payload: { id, cwd: "/home/dev/garden", ...fields } });
const prompt = (message) => event("user_message", { message });
const reply = (message) => event("agent_message", { message });
const begin = (turn_id) => event("task_started", { turn_id });
const tokens = (input_tokens, total_tokens) =>
  event("token_count", { info: { last_token_usage: { input_tokens }, total_token_usage: { total_tokens } } });
const FROST = [prompt("Add a frost warning"), reply("The frost warning is in."), tokens(9000, 9000)];
const ZONES = [prompt("Rename the zones"), reply("The zones have new names."), tokens(500, 9500)];

/** Appends the records to a thread's file, `step` milliseconds apart. */
function write(home, id, from, step, records, suffix = "") {
  const path = join(home.root, `.codex/sessions/2026/03/02/rollout-2026-03-02T10-00-00-${id}${suffix}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  for (const [index, record] of records.entries())
    appendFileSync(path, `${JSON.stringify({ timestamp: new Date(from + index * step), ...record })}\n`);
  return path;
}

function startParent() {
  const home = createHome();
  return Object.assign(home, { parent: write(home, PARENT, MONDAY, 5000, [header(PARENT), ...FROST]) });
}

const sync = (home) => home.run(["sync", "--no-llm"]);
const countInput = async (home) => (await home.json(["cost", "--since", "2026-03-01"])).total.input;
const listTitles = async (home) => (await home.json(["sessions"])).sessions.map(({ title }) => title);
const FORK = header(CHILD, { forked_from_id: PARENT });

test.each([
  ["under new times", THURSDAY + 1, 1],
  ["after a slow start", THURSDAY + 2500, 1],
  ["over several seconds", THURSDAY + 1, 900],
  ["under the old times", MONDAY, 5000],
])("what a fork replays %s counts once, and goes with its parent @slow", async (_, from, step) => {
  const home = startParent();
  write(home, CHILD, THURSDAY, 0, [FORK]);
  write(home, CHILD, from, step, [header(PARENT), ...FROST]);
  await sync(home);
  write(home, CHILD, THURSDAY + 20_000, 5000, ZONES);
  await sync(home);
  expect(await countInput(home)).toBe(9500);
  expect(readDay(home, "2026-03-05")).toContain("Rename the zones");
  expect(readDay(home, "2026-03-05")).not.toContain("frost");

  rmSync(home.parent);
  await home.run(["forget", "--session", PARENT, "--yes"]);
  await sync(home);
  expect(findBytes(ourFolders(home), "frost")).toEqual([]);
  expect(await countInput(home)).toBe(500);
});

test("a prompt that a fork is started with is its own @slow", async () => {
  const home = startParent();
  write(home, CHILD, THURSDAY, 1, [FORK, ...FROST, ZONES[0]]);
  await sync(home);
  write(home, CHILD, THURSDAY + 4000, 1, ZONES.slice(1));
  await sync(home);
  expect(await listTitles(home)).toEqual(["Rename the zones", "Add a frost warning"]);
});

test.each([
  { source: { subagent: { thread_spawn: { parent_thread_id: PARENT } } } },
  { thread_source: "subagent", parent_thread_id: PARENT },
])("a subagent's own turn counts, however soon it follows the replay: %j", async (link) => {
  const home = startParent();
  write(home, CHILD, THURSDAY, 1, [header(CHILD, link), begin(idAt(MONDAY + 5)), ...FROST]);
  write(home, CHILD, THURSDAY + 9, 1, [begin(idAt(THURSDAY + 9)), ...ZONES]);
  await sync(home);
  expect(await countInput(home)).toBe(9500);
  const { stdout } = await home.run(["show", PARENT, "--full"]);
  expect(stdout.match(/warning is in/g)).toHaveLength(1);
  expect(stdout).not.toContain("Rename the zones");
});

const IMPORT = [
  header(CHILD),
  event("task_started", { turn_id: "external-import-turn-1", started_at: MONDAY / 1000 }),
  ...FROST,
  reply("<EXTERNAL SESSION IMPORTED>"),
];
const startOriginal = (home) => startSession(home, { cwd: "/home/dev/garden" }).turn(MONDAY, "Add a frost warning");

test("an imported session is no work until it goes on in Codex @slow", async () => {
  const home = createHome();
  write(home, CHILD, THURSDAY, 1, IMPORT);
  startOriginal(home);
  await sync(home);
  expect(await listTitles(home)).toEqual(["Add a frost warning"]);
  const input = await countInput(home);
  write(home, CHILD, THURSDAY + 60_000, 5000, [begin(idAt(THURSDAY + 60_000)), ...ZONES]);
  await sync(home);
  expect(await listTitles(home)).toEqual(["Rename the zones", "Add a frost warning"]);
  expect(await countInput(home)).toBe(input + 500);
});

test.each([
  ["an import", IMPORT, "2026-03-02"],
  ["a replay", [FORK, ...FROST], "2026-03-05"],
])("%s whose original is lost is kept, without a cost", async (_, records, date) => {
  const home = createHome();
  write(home, CHILD, THURSDAY, 1, records);
  await sync(home);
  expect(readDay(home, date)).toContain("frost warning");
  expect(findBytes(ourFolders(home), "EXTERNAL SESSION")).toEqual([]);
  expect(await countInput(home)).toBe(0);
});

test("a copy that was read before its original goes when the original is forgotten @slow", async () => {
  const home = createHome();
  write(home, CHILD, THURSDAY, 1, [FORK, ...FROST]);
  await sync(home);
  expect(readDay(home, "2026-03-05")).toContain("frost");
  cpSync(join(startParent().root, ".codex"), join(home.root, ".codex"), { recursive: true });
  await home.run(["forget", "--session", PARENT, "--yes"]);
  expect(findBytes(ourFolders(home), "frost")).toEqual([]);
});

test("no later copy brings back an original that was forgotten and deleted @slow", async () => {
  const home = startParent();
  const original = startOriginal(home);
  await sync(home);
  for (const id of [PARENT, original.id]) await home.run(["forget", "--session", id, "--yes"]);
  for (const path of [home.parent, original.path]) rmSync(path);
  write(home, CHILD, THURSDAY, 1, [FORK, ...FROST]);
  write(home, idAt(THURSDAY + 1), THURSDAY, 1, IMPORT);
  await sync(home);
  expect(findBytes(ourFolders(home), "frost")).toEqual([]);
});

test.each([{}, { parent_thread_id: PARENT }])(
  "the approval reviewer costs tokens, but is no work: %o",
  async (link) => {
    const home = startParent();
    const reviewer = header(CHILD, { source: { subagent: { other: "guardian" } }, ...link });
    write(home, CHILD, THURSDAY, 5000, [
      reviewer,
      prompt("Assess this"),
      reply('{"risk_level":"low"}'),
      tokens(70, 70),
    ]);
    await sync(home);
    expect(await listTitles(home)).toEqual(["Add a frost warning"]);
    expect(await countInput(home)).toBe(9070);
    expect(findBytes(ourFolders(home), "risk_level")).toEqual([]);
  },
);

const TYPED = [
  ["\n# Files mentioned by the user:\n\n## a.png: /tmp/a.png\n\n## My request:\nMake it taller\n", "Make it taller"],
  ["# Context from my IDE setup:\n\n## Active file: a.js\n\n## My request for Codex:\nMake it wider", "Make it wider"],
  ["Explain the heading ## My request: in our template", "Explain the heading ## My request: in our template"],
  [
    "<heartbeat>\n<automation_id>a</automation_id>\n<instructions>\nCheck it\n</instructions>\n</heartbeat>",
    "Check it",
  ],
];

test("the prompt is what was typed, without what Codex puts around it", async () => {
  const home = createHome();
  for (const [index, [said]] of TYPED.entries()) {
    const time = MONDAY - index * 60_000;
    write(home, idAt(time), time, 5000, [header(idAt(time)), prompt(said), reply("Done.")]);
  }
  await sync(home);
  expect(await listTitles(home)).toEqual(TYPED.map(([, typed]) => typed));
});

test("a thread's latest name is its title, until the thread is forgotten @slow", async () => {
  const home = startParent();
  await sync(home);
  for (const thread_name of ["Quince", "Orchard irrigation"]) {
    appendFileSync(join(home.root, ".codex/session_index.jsonl"), `${JSON.stringify({ id: PARENT, thread_name })}\n`);
    await sync(home);
    expect(await listTitles(home)).toEqual([thread_name]);
  }
  const found = await home.json(["search", "orchard", "irrigation"]);
  expect(found).toMatchObject({ confident: true, missing: [], hits: [{ session: PARENT }] });
  await home.run(["forget", "--session", PARENT, "--yes"]);
  await sync(home);
  expect(findBytes(ourFolders(home), "Orchard")).toEqual([]);
});

test("a turn that was rolled back is withdrawn, and its tokens still count @slow", async () => {
  const home = startParent();
  write(home, PARENT, MONDAY + 60_000, 5000, ZONES);
  await sync(home);
  write(home, PARENT, MONDAY + 120_000, 5000, [event("thread_rolled_back", { num_turns: 1 })]);
  await sync(home);
  expect(readDay(home, "2026-03-02")).toContain("frost");
  expect(readDay(home, "2026-03-02")).not.toContain("zones");
  expect(await countInput(home)).toBe(9500);
});

test("a conflict copy adds only the turns that the other version lacks", async () => {
  const home = startParent();
  write(home, PARENT, MONDAY + 60_000, 5000, ZONES);
  const suffix = ".sync-conflict-20260302-101500-ABCDEFG";
  write(home, PARENT, MONDAY, 5000, [header(PARENT), ...FROST], suffix);
  write(home, PARENT, MONDAY + 90_000, 5000, [prompt("Oil the gate"), reply("Oiled."), tokens(40, 9040)], suffix);
  await sync(home);
  expect(await listTitles(home)).toHaveLength(1);
  expect(await countInput(home)).toBe(9540);
  const { stdout } = await home.run(["show", PARENT, "--full"]);
  expect(stdout.match(/warning is in|new names|Oiled/g)).toEqual(["warning is in", "new names", "Oiled"]);
});
