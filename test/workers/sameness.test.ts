import { randomUUID } from "node:crypto";
import { appendFileSync, copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const COUNTERS = { call: "functions.Bash:0", message: "chatcmpl-1" };
const CONSTANTS = { call: "toolu_01AAAAAAAAAAAAAAAAAAAAAA", message: "msg_01AAAAAAAAAAAAAAAAAAAAAA" };

/** A session behind a gateway that gives every call and every message the same id. Its records are 20 seconds apart. */
function startAtGateway(home, start, ids = COUNTERS) {
  const { id, path, cwd } = startSession(home);
  let time = Date.parse(start);
  const add = (type, message) => {
    time += 20_000;
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${JSON.stringify({ type, uuid: randomUUID(), timestamp: new Date(time), cwd, message })}\n`);
    return session;
  };
  const answer = (block, input_tokens) =>
    add("assistant", { id: ids.message, model: "kimi-k2.5", content: [block], usage: { input_tokens } });
  const session = {
    id,
    path,
    ask: (content) => add("user", { content }),
    call: (command, sent, id = ids.call) => answer({ type: "tool_use", id, name: "Bash", input: { command } }, sent),
    fail: (content, id = ids.call) =>
      add("user", { content: [{ type: "tool_result", tool_use_id: id, content, is_error: true }] }),
    work: (name, sent) => session.ask(`Check the ${name}`).call(`make ${name}`, sent).fail(`Error: ${name} broke`),
  };
  return session;
}

const sync = (home) => home.run(["sync", "--no-llm"]);
const countInput = async (home) => (await home.json(["cost", "--since", "2026-03-01"])).total.input;
const listCalls = async (home, { id }) => (await home.run(["show", id, "--full"])).stdout.match(/make \w+|\w+ broke/g);

async function rebuild(home) {
  for (const name of readdirSync(home.path("ccrecall")).filter((each) => /^archive\.db|^backups/.test(each)))
    rmSync(home.path(`ccrecall/${name}`), { recursive: true });
  await sync(home);
}

test.each([COUNTERS, CONSTANTS])(
  "calls and requests with one id are all kept, and a fork adds none: %o @slow",
  async (ids) => {
    const home = createHome();
    const garden = startAtGateway(home, "2026-03-02T10:00Z", ids).work("pump", 2000).call("make hose", 3000);
    const bakery = startAtGateway(home, "2026-03-03T10:00Z", ids).work("oven", 2000);
    await sync(home);
    garden.fail("Error: hose broke").work("gate", 4000);
    await sync(home);
    copyFileSync(garden.path, garden.path.replace(garden.id, randomUUID()));
    await sync(home);
    const check = async (home) => {
      expect(await listCalls(home, garden)).toEqual(
        ["pump", "hose", "gate"].flatMap((n) => [`make ${n}`, `${n} broke`]),
      );
      expect(await listCalls(home, bakery)).toEqual(["make oven", "oven broke"]);
      expect(await countInput(home)).toBe(11_000);
    };
    await check(home);

    const [folder, other] = [join(home.root, "export"), createHome()];
    await home.run(["export", folder]);
    for (const each of [home, other]) {
      await each.run(["import", folder]);
      await check(each);
    }
  },
);

test("the lines of one request count once, though a result and a sync come between them @slow", async () => {
  const home = createHome();
  const session = startAtGateway(home, "2026-03-02T10:00Z").work("pump", 2000);
  await sync(home);
  session.call("make hose", 2000, "functions.Bash:1");
  await sync(home);
  expect(await countInput(home)).toBe(2000);
  await rebuild(home);
  expect(await countInput(home)).toBe(2000);
});

test("forgetting a call does not touch others with its id, and its copy stays out @slow", async () => {
  const home = createHome();
  const garden = startAtGateway(home, "2026-03-02T10:00Z").work("pump", 2000);
  const bakery = startAtGateway(home, "2026-03-03T10:00Z").work("oven", 3000);
  await home.run(["forget", "--session", garden.id, "--yes"]);
  copyFileSync(garden.path, garden.path.replace(garden.id, randomUUID()));
  await rebuild(home);
  expect(await listCalls(home, bakery)).toEqual(["make oven", "oven broke"]);
  expect(await countInput(home)).toBe(3000);
  expect(findBytes(ourFolders(home), "pump")).toEqual([]);
});

test.each([".sync-conflict-20260302-101500-ABCDEFG", " (Ann's conflicted copy 2026-03-02)", " 2", "-LAPTOP"])(
  "the conflict copy ID%s is the same session, and adds the turn that only it has @slow",
  async (suffix) => {
    const home = createHome();
    const session = startAtGateway(home, "2026-03-02T10:00Z").work("pump", 2000);
    const [common, copy] = [join(home.root, "common"), session.path.replace(/\.jsonl$/, `${suffix}.jsonl`)];
    copyFileSync(session.path, common);
    copyFileSync(session.work("hose", 3000).path, copy);
    copyFileSync(common, session.path);
    session.work("gate", 4000);
    await sync(home);
    expect((await home.json(["sessions"])).sessions).toHaveLength(1);
    expect(await listCalls(home, session)).toEqual(
      ["pump", "hose", "gate"].flatMap((n) => [`make ${n}`, `${n} broke`]),
    );
    expect(await countInput(home)).toBe(9000);
  },
);

test("a turn is not taken for rewound because a conflict copy goes on differently", async () => {
  const home = createHome();
  const session = startSession(home).turn("2026-03-02T10:00Z", "Check the pump");
  const [common, copy] = [join(home.root, "common"), session.path.replace(/\.jsonl$/, " 2.jsonl")];
  copyFileSync(session.path, common);
  session.turn("2026-03-02T10:05Z", "Check the hose");
  await sync(home);
  copyFileSync(session.path, copy);
  copyFileSync(common, session.path);
  session.turn("2026-03-02T10:10Z", "Check the gate");
  await sync(home);
  const { messages } = await home.json(["show", session.id]);
  expect(messages.map(({ from }) => from)).toEqual(["user", "agent", "user", "agent", "user", "agent"]);
});
