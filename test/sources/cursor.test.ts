import { mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readDay } from "../support/history.ts";
import { createHome } from "../support/home.ts";
import { openEditor, writeCliStore, writeFile, writeTranscript } from "./cursor-stores.ts";

const CWD = "/home/dev/acme-api";
const PROMPT = "page 1 skips the first items";
const REPLY = "The offset counted pages from 0.";
const FAILURE = "AssertionError: expected 1, got 3";
const at = (minute) => `2026-03-02T10:${String(minute).padStart(2, "0")}:00.000Z`;

const CHAT = { name: "Fix pagination", createdAt: Date.parse(at(0)), workspaceIdentifier: { uri: { fsPath: CWD } } };
const tool = (minute, name, params, rest) => ({
  type: 2,
  createdAt: at(minute),
  toolFormerData: { name, status: "completed", params: JSON.stringify(params), ...rest },
});
const BUBBLES = [
  { type: 1, createdAt: at(0), text: PROMPT },
  { type: 2, createdAt: at(1), text: "", thinking: { text: "Perhaps the offset." } },
  tool(2, "run_terminal_command_v2", { command: "npm test" }, { result: `{"output":"${FAILURE}","exitCodeV2":1}` }),
  tool(3, "edit_file_v2", { relativeWorkspacePath: "src/paginate.js" }),
  tool(4, "run_terminal_cmd", { command: "rm -r dist" }, { userDecision: "rejected" }),
  { type: 2, createdAt: at(5), text: REPLY, tokenCount: { inputTokens: 0, outputTokens: 0 } },
];

const typed = (text, clock = "1:00 PM") => ({
  role: "user",
  content: [
    {
      type: "text",
      text: `<timestamp>Monday, Mar 2, 2026, ${clock} (UTC+3)</timestamp>\n<user_query>\n${text}\n</user_query>`,
    },
  ],
});
const said = (...content) => ({ role: "assistant", content });
const MESSAGES = [
  typed(PROMPT),
  said({ type: "tool_use", name: "Shell", input: { command: "npm test" } }),
  said({ type: "tool_use", name: "StrReplace", input: { path: `${CWD}/src/paginate.js`, new_string: "page - 1" } }),
  said({ type: "tool_use", name: "Shell", input: { command: "rm -r dist" } }),
  said({ type: "text", text: `${REPLY}\n\n[REDACTED]` }),
];
const FAILED_RUN = [
  said({ type: "tool-call", toolCallId: "t1", toolName: "Shell", args: { command: "npm test" } }),
  {
    role: "tool",
    content: [
      {
        type: "tool-result",
        toolCallId: "t1",
        result: `Exit code: 1\n\nCommand output:\n\n\`\`\`\n${FAILURE}\n\`\`\``,
      },
    ],
  },
];

async function syncSessions(home) {
  expect((await home.run(["sync", "--no-llm"])).stderr).not.toContain("Cursor");
  return (await home.json(["sessions"])).sessions;
}
const show = async (home, id) => (await home.run(["show", id, "--grep", "offset"])).stdout;

test.each([".config", "Library/Application Support", "AppData/Roaming"])(
  "a chat of the editor under %s is logged and found",
  async (folder) => {
    const home = createHome();
    openEditor(home, `${folder}/Cursor/User/globalStorage`).putChat("chat-one", CHAT, BUBBLES);
    expect(await syncSessions(home)).toMatchObject([
      { agent: "cursor", project: "acme-api", title: "Fix pagination", prompts: 1, failedCalls: 1, resume: null },
    ]);
    expect(readDay(home, "2026-03-02")).toMatch(/· Cursor —[\s\S]*`src\/paginate.js`/);
    expect((await home.json(["search", FAILURE])).hits[0].agent).toBe("cursor");
  },
);

test("tokens that Cursor did not record are unknown, and those that it did are priced @slow", async () => {
  const home = createHome();
  const editor = openEditor(home);
  editor.putChat("chat-one", CHAT, BUBBLES);
  await syncSessions(home);
  expect((await home.json(["cost"])).total).toMatchObject({ usd: null, unpriced: ["(not recorded)"] });
  expect((await home.run(["cost", "--by", "agent"])).stdout).toMatch(/cursor( +\?){5} +unknown/);

  const counted = { ...BUBBLES[5], tokenCount: { inputTokens: 1000, outputTokens: 100 } };
  editor.putChat("chat-one", { ...CHAT, modelConfig: { modelName: "gpt-4o" } }, BUBBLES.with(5, counted));
  await syncSessions(home);
  expect((await home.json(["cost"])).total).toMatchObject({ requests: 1, usd: 0.0035, unpriced: [] });
});

test.each(["before", "after"])(
  "a chat counts once when its transcript is met %s the editor's copy @slow",
  async (when) => {
    const home = createHome();
    const editor = openEditor(home);
    writeTranscript(home, "chat-one/chat-one", MESSAGES);
    if (when === "before") await syncSessions(home);
    editor.putChat("chat-one", CHAT, BUBBLES);
    await syncSessions(home);
    editor.database.exec("DELETE FROM cursorDiskKV");
    expect(await syncSessions(home)).toMatchObject([{ project: "acme-api", prompts: 1, toolCalls: 3, failedCalls: 1 }]);
    expect((await show(home, "chat-one")).match(/counted pages/g)).toHaveLength(1);
  },
);

test("a reply that is being written waits, and watch logs it once it is whole @slow", async () => {
  const home = createHome();
  const editor = openEditor(home);
  editor.putChat("chat-one", { ...CHAT, status: "generating" }, BUBBLES.with(5, { ...BUBBLES[5], text: "The offset" }));
  const watching = home.run(["watch"]);
  try {
    await vi.waitFor(() => expect(readDay(home, "2026-03-02")).toContain("· Cursor —"), 20_000);
    editor.putChat("chat-one", { ...CHAT, status: "completed" }, BUBBLES);
    await vi.waitFor(async () => expect(await show(home, "chat-one")).toContain(REPLY), 20_000);
  } finally {
    watching.kill("SIGINT");
  }
  expect((await watching).exitCode).toBe(0);
  expect((await show(home, "chat-one")).match(/The offset/g)).toHaveLength(1);
});

test("a prompt that is edited and sent again withdraws the turn that it replaces @slow", async () => {
  const home = createHome();
  const editor = openEditor(home);
  for (const [minute, text] of [
    [10, "Use Mongo"],
    [20, "Use Postgres"],
  ]) {
    editor.putChat("chat-one", CHAT, [...BUBBLES, { type: 1, createdAt: at(minute), text }]);
    await syncSessions(home);
  }
  expect((await home.run(["search", "Mongo"])).stdout).toContain("user, withdrawn: ");
  expect((await home.run(["search", "Postgres"])).stdout).not.toMatch(/withdrawn: .*Postgres/);
  expect(await show(home, "chat-one")).not.toContain("withdrawn");
});

test("the editor's oldest and newest layouts are read, each in its own project", async () => {
  const home = createHome();
  const editor = openEditor(home);
  const workspaces = ".config/Cursor/User/workspaceStorage";
  writeFile(home, `${workspaces}/w1/workspace.json`, '{"folder":"file:///home/dev/old%20shop"}');
  writeFile(home, `${workspaces}/w2/workspace.json`, '{"folder":"vscode-remote://ssh-remote%2Bbox/srv/new-shop"}');
  const list = { allComposers: [{ composerId: "old" }] };
  openEditor(home, `${workspaces}/w1`).put("composer.composerData", list, "ItemTable");
  editor.put("composerData:old", { createdAt: Date.parse(at(0)), conversation: [{ type: 1, text: "Add a basket" }] });
  editor.database.exec(`CREATE TABLE composerHeaders (composerId, workspaceId, value);
    INSERT INTO composerHeaders VALUES ('new', 'w2', '{}');
    INSERT INTO cursorDiskKV VALUES ('composerData:damaged', '{"name'), ('composerData:gone', NULL)`);
  editor.putChat("new", { createdAt: Date.parse(at(0)), fullConversationHeadersOnly: [] }, BUBBLES);
  editor.put("composerConvHeaders:new:000000", [{ bubbleId: "new-0" }, { bubbleId: "new-5" }]);
  editor.putChat("draft", CHAT, []);
  expect(await syncSessions(home)).toMatchObject([
    { id: "new", project: "new-shop", prompts: 1 },
    { id: "old", project: "old shop", prompts: 1 },
  ]);
});

test("a subagent joins its parent, and a duplicated chat adds only what is new", async () => {
  const home = createHome();
  const editor = openEditor(home);
  editor.putChat("chat-one", CHAT, BUBBLES);
  const delegated = [{ type: 1, createdAt: at(6), text: "Find callers" }, tool(6, "grep", { pattern: "paginate" })];
  editor.putChat("helper", { subagentInfo: { parentComposerId: "chat-one" } }, delegated);
  const added = { type: 1, createdAt: at(31), text: "Try a cursor instead" };
  editor.putChat("chat-two", { ...CHAT, createdAt: Date.parse(at(30)) }, [...BUBBLES, added]);
  expect(await syncSessions(home)).toMatchObject([
    { id: "chat-two", prompts: 1, toolCalls: 0 },
    { id: "chat-one", prompts: 1, toolCalls: 4 },
  ]);
});

test.each([CWD, "acme-api"])("a project excluded as %s stays out, with its subagents and transcripts", async (item) => {
  const home = createHome();
  home.write("ccrecall/config.json", JSON.stringify({ excludedProjects: [item] }));
  const editor = openEditor(home);
  editor.putChat("chat-one", CHAT, BUBBLES);
  editor.putChat("helper", { subagentInfo: { parentComposerId: "chat-one" } }, BUBBLES);
  writeTranscript(home, "chat-two/chat-two", MESSAGES);
  writeTranscript(home, "chat-two/subagents/other", [typed("Find callers"), said({ type: "text", text: REPLY })]);
  writeTranscript(home, "chat-three/chat-three", [typed("Say hello"), said({ type: "text", text: REPLY })]);
  expect(await syncSessions(home)).toEqual([]);
});

test.each([{ excludedProjects: ["github.com/acme/api"] }, { privateProjects: ["/home/*/acme-api"] }])(
  "with %o, a chat waits until its folder is established @slow",
  async (config) => {
    const home = createHome();
    const cwd = join(home.root, "shop");
    home.write("ccrecall/config.json", JSON.stringify(config));
    openEditor(home).putChat("nowhere", { createdAt: CHAT.createdAt }, BUBBLES);
    const greeting = [typed("Say hello"), said({ type: "text", text: REPLY })];
    writeTranscript(home, "guessed/guessed", greeting);
    writeTranscript(home, "away/away", greeting, cwd.replace(/[^a-z\d]+/gi, "-").slice(1));
    expect(await syncSessions(home)).toEqual([]);
    expect((await home.attempt(["doctor"])).stdout).toMatch(/not recorded: 3 Cursor chats/);

    mkdirSync(cwd);
    expect(await syncSessions(home)).toMatchObject([{ project: "shop" }]);
    home.write("ccrecall/config.json", "{}");
    expect(await syncSessions(home)).toHaveLength(3);
  },
);

test("a chat waits while the database that names its folder is busy @slow", async () => {
  const home = createHome();
  const workspace = ".config/Cursor/User/workspaceStorage/w1";
  writeFile(home, `${workspace}/workspace.json`, `{"folder":"file://${CWD}"}`);
  const { database, put } = openEditor(home, workspace);
  put("composer.composerData", { allComposers: [{ composerId: "chat-one" }] }, "ItemTable");
  database.exec("PRAGMA journal_mode = DELETE; BEGIN; DELETE FROM ItemTable");
  openEditor(home).putChat("chat-one", { createdAt: CHAT.createdAt }, BUBBLES);
  expect((await home.attempt(["sync", "--no-llm"])).stderr).toContain("locked");
  database.exec("ROLLBACK");
  expect(await syncSessions(home)).toMatchObject([{ project: "acme-api" }]);
});

test("a chat of the CLI has its results, and is resumed in its folder", async () => {
  const home = createHome();
  const cwd = join(home.root, "my.shop");
  mkdirSync(cwd);
  const preamble = { role: "user", content: `<user_info>\nWorkspace Path: ${cwd}\n</user_info>` };
  const messages = [{ role: "system", content: "You help." }, preamble, typed(PROMPT), ...FAILED_RUN];
  writeCliStore(home, "chat-one", { name: "New Agent", createdAt: Date.parse(at(0)) }, messages);
  writeTranscript(home, "chat-one/chat-one", MESSAGES.slice(0, 2));
  const resume = `cd '${cwd}' && cursor-agent --resume chat-one`;
  expect(await syncSessions(home)).toMatchObject([{ prompts: 1, toolCalls: 1, failedCalls: 1, resume }]);
  expect(readDay(home, "2026-03-02")).toContain("10:00");
});

test("what a summary took out of the CLI's store comes from the transcript", async () => {
  const home = createHome();
  const summary = { role: "user", content: "So far…", providerOptions: { cursor: { isSummary: true } } };
  writeCliStore(home, "chat-one", { name: "Paging" }, [summary, typed("Again", "1:30 PM"), ...FAILED_RUN]);
  writeTranscript(home, "chat-one/chat-one", [...MESSAGES, typed("Again", "1:30 PM"), MESSAGES[1]]);
  expect(await syncSessions(home)).toMatchObject([{ title: "Paging", prompts: 2, toolCalls: 4, failedCalls: 1 }]);
});

test("a text transcript without times is dated by its file, once, and its folder is found on the disk @slow", async () => {
  const home = createHome();
  const cwd = join(home.root, "my-shop.v2");
  mkdirSync(cwd);
  const name = `.cursor/projects/${cwd.slice(1).replace(/\W+/g, "-")}/agent-transcripts/chat-one.txt`;
  const turn = `user:\n<user_query>\nGo on\n</user_query>\n\nassistant:\n[Thinking] Hm.\n[Tool call] Read\n  path: a.js\n\n[Tool result] Read\n\n${REPLY}\n\n`;
  utimesSync(writeFile(home, name, turn), new Date(at(0)), new Date(at(0)));
  await syncSessions(home);
  utimesSync(writeFile(home, name, turn + turn), new Date(at(9)), new Date(at(9)));
  expect(await syncSessions(home)).toMatchObject([{ project: "my-shop.v2", prompts: 2, toolCalls: 2 }]);
  expect(readDay(home, "2026-03-02")).toContain("10:00");
});
