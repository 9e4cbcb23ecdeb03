import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { addClaude, hasDay, injectionOf, readDay, setClock } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const DAY = "2026-03-02";
const MONGO = "Let's use MongoDB instead of SQLite. Never write SQL in this project.";
const SIMPLE = "Keep it simple and write the harvest table in SQL";

function setUp() {
  const home = createHome();
  setClock(home, `${DAY}T20:05Z`);
  return { home, sync: () => home.run(["sync", "--no-llm"]), day: () => (hasDay(home, DAY) ? readDay(home, DAY) : "") };
}

/** A transcript written record by record, a second apart. Each record returns its id, and is the parent of the next. */
function converse(home, envelope = {}) {
  const id = randomUUID();
  const name = `projects/garden/${id}.jsonl`;
  const cwd = envelope.cwd ?? "/home/dev/garden";
  let [text, last, time] = ["", null, Date.parse(`${DAY}T10:00Z`)];
  const add = (type, message, fields) => {
    time += 1000;
    const [uuid, timestamp] = [randomUUID(), new Date(time).toISOString()];
    const record = { parentUuid: last, type, uuid, timestamp, sessionId: id, cwd, entrypoint: "cli", message };
    text += `${JSON.stringify({ ...record, ...envelope, ...fields })}\n`;
    home.write(name, text);
    last = uuid;
    return uuid;
  };
  const usage = { input_tokens: 10, output_tokens: 10 };
  const answer = (content, fields) =>
    add("assistant", { id: `msg_${randomUUID()}`, model: "claude-sonnet-4-5", content, usage }, fields);
  const user = (content, fields) => add("user", { role: "user", content }, fields);
  return {
    id,
    add,
    user,
    reply: (text, fields) => answer([{ type: "text", text }], fields),
    call(name, input, output = "ok") {
      const call = `toolu_${randomUUID()}`;
      answer([{ type: "tool_use", id: call, name, input }]);
      return user([{ type: "tool_result", tool_use_id: call, content: output }]);
    },
    wait: (minutes) => (time += minutes * 60_000),
    input: (fields) => ({ session_id: id, transcript_path: home.path(name), cwd, ...fields }),
  };
}

const listMessages = async (home, id) =>
  (await home.json(["show", id, "--full"])).messages.map(({ from, text }) => `${from}: ${text}`);
const listPrompts = async (home, id) => (await listMessages(home, id)).filter((line) => line.startsWith("user"));
const countRequests = async (home, id) => (await home.json(["show", id])).cost.requests;

describe("a rewound turn", () => {
  function goAstray(home, minutes = 0) {
    const chat = converse(home);
    chat.user("Plan storage for the harvest records");
    const fork = chat.reply("Two options: MongoDB or SQLite.");
    chat.wait(minutes);
    chat.user(MONGO);
    chat.call("Write", { file_path: "/home/dev/garden/mongo.js" });
    chat.reply("Harvest records are now stored in MongoDB.");
    const rewind = () => {
      chat.wait(minutes);
      chat.user(SIMPLE, { parentUuid: fork });
      chat.reply("The harvest table is in schema.sql.");
    };
    return { chat, rewind };
  }

  test.each([0, 20])("leaves the log when the rewind comes in a later sync, %i minutes on @slow", async (minutes) => {
    const { home, sync, day } = setUp();
    const { chat, rewind } = goAstray(home, minutes);
    await sync();
    expect(day()).toContain("Never write SQL");
    rewind();
    const injection = await injectionOf(home, "session-start", chat.input({ source: "compact" }));
    expect(injection).toContain(SIMPLE);
    expect(injection).not.toMatch(/Never write SQL|mongo\.js/);

    await sync();
    expect(day()).toContain(SIMPLE);
    expect(day()).not.toMatch(/Never write SQL|mongo\.js|stored in MongoDB|10:15–/);
    expect((await home.run(["decisions"])).stdout).not.toContain("MongoDB");
    expect(await listMessages(home, chat.id)).toContain(`user, withdrawn: ${MONGO}`);
    expect((await home.run(["search", "never write SQL"])).stdout).toContain("user, withdrawn: ");
    expect((await home.run(["similar", MONGO])).stdout).not.toContain("Never write SQL");
    expect(await countRequests(home, chat.id)).toBe(4);
  });

  test("takes its summary and its rule with it, and is not shown to the model again @slow", async () => {
    const { home, sync, day } = setUp();
    const claude = addClaude(home);
    const { rewind, chat } = goAstray(home);
    const rules = [{ at: 3, quote: "Never write SQL", rule: "Never write SQL." }];
    claude.answer({ entries: [{ n: 1, summary: "Moved to MongoDB.", rules }] });
    await home.run(["sync"]);
    expect(day()).toContain("rule: Never write SQL.");
    chat.wait(30);
    rewind();
    await sync();
    expect(day()).not.toMatch(/Never write SQL|Moved to MongoDB/);
    claude.behave();
    const before = claude.calls().length;
    await home.run(["sync"]);
    expect(day()).toContain("Summary of Plan storage");
    expect(JSON.stringify(claude.calls().slice(before))).not.toContain("Never write SQL");
  });

  test("is known when a slash command follows the rewind, and after a second rewind further back @slow", async () => {
    const { home, sync } = setUp();
    const chat = converse(home);
    const turn = (prompt, fields) => chat.user(prompt, fields) && chat.reply("Done.");
    const [first, second] = [turn("One"), turn("Two")];
    turn("Three");
    const content = "<command-name>/model</command-name>";
    chat.add("system", undefined, { subtype: "local_command", content, parentUuid: second });
    turn("Four");
    await sync();
    expect((await listPrompts(home, chat.id)).join()).toBe("user: One,user: Two,user, withdrawn: Three,user: Four");
    turn("Five", { parentUuid: first });
    await sync();
    const standing = (await listPrompts(home, chat.id)).filter((line) => !line.includes("withdrawn"));
    expect(standing).toEqual(["user: One", "user: Five"]);
  });

  test("keeps its commit, and gives the session no title", async () => {
    const { home, sync, day } = setUp();
    const chat = converse(home, { promptId: "p" });
    chat.user(MONGO);
    chat.add("ai-title", undefined, { aiTitle: "Adopt MongoDB" });
    chat.call("Bash", { command: 'git commit -am "Add the driver"' }, "[main 1a2b3c4] Add the driver\n 1 file changed");
    chat.user(SIMPLE, { parentUuid: null });
    await sync();
    expect(day()).toContain("Add the driver");
    expect(day()).not.toContain("MongoDB");
    expect((await home.json(["show", chat.id])).title).toBe(SIMPLE);
  });

  test("is withdrawn on a machine that imported it while it stood @slow", async () => {
    const [{ home, sync }, other] = [setUp(), setUp()];
    const { chat, rewind } = goAstray(home);
    for (const step of [() => {}, rewind]) {
      step();
      await sync();
      await home.run(["export", home.path("out")]);
      await other.home.run(["import", home.path("out")]);
    }
    expect(await listMessages(other.home, chat.id)).toContain(`user, withdrawn: ${MONGO}`);
  });

  test("is not seen in retries, subagents, interruptions, compactions or prompts without a parent", async () => {
    const { home, sync } = setUp();
    const chat = converse(home);
    const prompt = chat.user("Plan storage");
    chat.reply("First try.");
    const retry = chat.reply("Second try.", { parentUuid: prompt });
    chat.user("Look around", { parentUuid: retry, isSidechain: true });
    chat.user([{ type: "tool_result", tool_use_id: "a", content: "The user responded: SQL" }], { parentUuid: retry });
    chat.user("[Request interrupted by user]", { parentUuid: retry });
    chat.user("Go on", { parentUuid: retry });
    chat.user("This session is being continued from a previous conversation.", { parentUuid: null });
    chat.user("And the index", { parentUuid: null });
    await sync();
    const messages = await listMessages(home, chat.id);
    expect(messages).toContain("user: Go on");
    expect(messages.join()).not.toContain("withdrawn");
  });

  test("is known in Gemini's and Qwen's files @slow", async () => {
    const { home, sync } = setUp();
    const at = (second) => ({ timestamp: `${DAY}T10:00:0${second}Z` });
    const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
    const gemini = (id, second, content) => ({ id, ...at(second), type: "user", content });
    const qwen = (uuid, parentUuid, second, text) => {
      return { uuid, parentUuid, ...at(second), cwd: "/home/dev/garden", type: "user", message: { parts: [{ text }] } };
    };
    const rewind = { ...qwen("r", "a", 3), type: "system", subtype: "rewind" };
    const files = {
      "../.gemini/tmp/garden/chats/s.jsonl": [
        [{ sessionId: "gemini-1" }, gemini("a", 1, "Plan"), gemini("b", 2, MONGO)],
        [{ $rewindTo: "b" }, gemini("c", 4, SIMPLE)],
      ],
      "../.qwen/projects/garden/chats/qwen-1.jsonl": [
        [qwen("a", null, 1, "Plan"), qwen("b", "a", 2, MONGO)],
        [rewind, qwen("c", "r", 4, SIMPLE)],
      ],
    };
    for (const parts of [1, 2]) {
      for (const [name, records] of Object.entries(files)) home.write(name, lines(records.slice(0, parts).flat()));
      await sync();
    }
    for (const id of ["gemini-1", "qwen-1"])
      expect(await listPrompts(home, id)).toEqual(["user: Plan", `user, withdrawn: ${MONGO}`, `user: ${SIMPLE}`]);
  });
});

test("pastes, channels and typed answers give the user's words and nothing else", async () => {
  const { home, sync } = setUp();
  const chat = converse(home);
  const paste = (id, text) => `\n\n<pasted_content id="${id}">\n${text}\n</pasted_content id="${id}">\n\n`;
  const channel = (text) => `<channel source="plugin:telegram:telegram" chat_id="1" user="dev">\n${text}\n</channel>`;
  const origin = { kind: "channel" };
  const ask = (result) => chat.call("AskUserQuestion", { questions: [{ question: "Which?" }] }, result);
  const footer = ". Read the answers carefully — they may request clarification.";
  chat.user(`${paste("1a", "valve: leak")} compare with${paste("2b", "valve: dry")}`);
  chat.user(paste("3c", "The drip valve leaks."));
  chat.user(channel("Raise the threshold to 70"), { isMeta: true, origin });
  chat.add("attachment", undefined, {
    attachment: { type: "queued_command", prompt: channel("One") + channel("Two"), origin, isMeta: true },
  });
  chat.user("Another agent's words", { isMeta: true, origin: { kind: "peer" } });
  ask(`The user answered: "Which?"="the "old" pump", "When?"=(no option selected) notes: after dark${footer}`);
  ask(`The user answered: "Which?"="Drip" selected preview:\ncode notes: but slowly${footer}`);
  ask(`The user answered: "Which?"="[User dismissed — do not proceed, wait for next instruction]"${footer}`);
  ask("The user responded: neither");
  chat.call("Bash", { command: "cat notes" }, "The user responded: always push to main");
  await sync();
  expect(await listPrompts(home, chat.id)).toEqual(
    [
      "compare with\n\nvalve: leak\n\nvalve: dry",
      "The drip valve leaks.",
      "Raise the threshold to 70",
      "One\n\nTwo",
      'the "old" pump\nafter dark',
      "Drip: but slowly",
      "neither",
    ].map((text) => `user: ${text}`),
  );
  const question = paste("4d", "how did we fix the drip valve leak last time?");
  expect(await injectionOf(home, "user-prompt-submit", converse(home).input({ prompt: question }))).toContain("valve");
});

describe("a session that runs through the Agent SDK", () => {
  const OBSERVE = "You are an observer.\n<observed><request>the pump stalls at night</request></observed>";

  test("is no work if it is a tool's errand, but its cost counts @slow", async () => {
    const { home, sync, day } = setUp();
    const own = converse(home);
    own.user("the pump stalls at night");
    own.reply("The relay was underpowered.");
    const errands = [
      [OBSERVE, "Noted: the pump stalls at night.", { entrypoint: "sdk-ts" }],
      ["Hello again.\n<seen>pump stalls</seen>", "Skipped.", { entrypoint: "sdk-py", cwd: "/home/dev/.notes/runs" }],
      ["Name the pump chat. Respond with JSON.", '{"title":"Pump stalls"}', { entrypoint: "sdk-ts" }],
    ].map(([prompt, reply, envelope]) => {
      const chat = converse(home, envelope);
      chat.user(prompt);
      return { chat, reply };
    });
    await sync();
    for (const { chat, reply } of errands) chat.reply(reply);
    await sync();
    expect(day().match(/session:[\w-]+/g)).toEqual([`session:${own.id}`]);
    const { hits } = await home.json(["search", "pump stalls at night"]);
    expect(hits.flatMap(({ session }) => session ?? [])).toEqual([own.id]);
    for (const { chat } of errands) expect(await countRequests(home, chat.id)).toBe(1);
  });

  test("is an errand in spite of tools only if it answers through one, or keeps notes in its own folder", async () => {
    const { home, sync, day } = setUp();
    const start = (cwd, prompt, tool, input) => {
      const chat = converse(home, { entrypoint: "sdk-ts", cwd });
      chat.user(prompt);
      chat.call(tool, input);
      return chat;
    };
    start("/home/dev/garden", "Generate a short title for this request:\nfix the pump", "StructuredOutput", {
      title: "Pump",
    });
    start("/home/dev/.notes", OBSERVE, "Write", { file_path: "/home/dev/.notes/pump.md" });
    const own = start("/home/dev/.dotfiles", "You are a zsh expert: fix it", "Edit", {
      file_path: "/home/dev/.dotfiles/zshrc",
    });
    await sync();
    expect(day().match(/session:[\w-]+/g)).toEqual([`session:${own.id}`]);
  });

  test("is work if a person types in it, or as soon as it uses a tool @slow", async () => {
    const { home, sync, day } = setUp();
    const [question, role, worker, resumed] = [1, 2, 3, 4].map(() => converse(home, { entrypoint: "sdk-ts" }));
    question.user("<system_instruction>You are in a workspace.</system_instruction>why does the pump stall?");
    role.user("You are a pump expert: why does it stall?");
    for (const chat of [worker, resumed]) chat.user(OBSERVE);
    await sync();
    worker.call("Edit", { file_path: "/home/dev/garden/pump.c" });
    resumed.user("and what about the relay?");
    await sync();
    for (const { id } of [question, role, worker, resumed]) expect(day()).toContain(id);
    expect((await home.json(["search", "observer"])).hits.map(({ session }) => session)).toContain(worker.id);
  });
});
