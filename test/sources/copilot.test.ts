import { cpSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readDay } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";

// The same three turns were run in four versions, each of which records tokens in its own way.
const VERSIONS = { "1.0.102": "11111111", "1.0.80": "33333380", "1.0.65": "33333365", "1.0.20": "33333320" };
// The mock API answered 14 requests of each, with 1000 tokens sent, 600 of them cached, and 50 written.
const TOKENS = { requests: 14, input: 5600, cacheRead: 8400, output: 700 };
const ALL_TOKENS = { requests: 58, input: 23200, cacheRead: 34800, output: 2900 };

const addSamples = (home) => cpSync("test/fixtures/copilot", join(home.root, ".copilot"), { recursive: true });

describe("sessions written by Copilot CLI", () => {
  const home = createSharedHome();
  beforeAll(async () => {
    addSamples(home);
    await home.run(["sync", "--no-llm"]);
  });
  const findSession = async (start) => (await home.json(["sessions"])).sessions.find(({ id }) => id.startsWith(start));

  test.each(Object.entries(VERSIONS))("count each request of a resumed session once, in %s", async (_, id) => {
    const { total } = await home.json(["cost", "--session", id]);
    expect(total).toMatchObject({ ...TOKENS, usd: 0.02982 });
  });

  test.each(Object.entries(VERSIONS))("tell failed calls from declined ones, in %s", async (_, id) => {
    expect(await findSession(id)).toMatchObject({ agent: "copilot", project: "acme-api", prompts: 3, failedCalls: 2 });
  });

  test("keep the name that the user gave, and can be resumed", async () => {
    expect(await findSession("22222222")).toMatchObject({
      title: "Page size wording",
      resume: "copilot --resume 22222222-2222-4222-8222-222222222222",
    });
  });

  test("are logged with their commits and files, and found by search", async () => {
    const day = readDay(home, "2027-01-04");
    expect(day).toContain("· Copilot —");
    expect(day.match(/commit: `\w{7}` Fix off-by-one in paginate\n/g)).toHaveLength(4);
    expect(day.match(/files: .*`NOTES.md`/g)).toHaveLength(5);
    const { hits } = await home.json(["search", "AssertionError expected 1"]);
    expect(hits[0].agent).toBe("copilot");
  });
});

test("a session that is read in two parts, and then copied, counts the same @slow", async () => {
  const home = createHome();
  addSamples(home);
  const folder = join(home.root, ".copilot/session-state");
  const files = readdirSync(folder).map((name) => join(folder, name, "events.jsonl"));
  const contents = files.map((path) => readFileSync(path));
  for (const share of [0.55, 1]) {
    for (const [index, path] of files.entries())
      writeFileSync(path, contents[index].subarray(0, contents[index].length * share));
    await home.run(["sync", "--no-llm"]);
  }
  cpSync(files[0], join(folder, "44444444-4444-4444-8444-444444444444/events.jsonl"));
  await home.run(["sync", "--no-llm"]);
  expect((await home.json(["cost"])).total).toMatchObject(ALL_TOKENS);
});

test("a fork counts only what it adds, though its file looks older, and a compaction has its cost @slow", async () => {
  const home = createHome();
  cpSync("test/fixtures/copilot-fork", join(home.root, ".copilot"), { recursive: true });
  utimesSync(join(home.root, ".copilot/session-state/922a5933-d15d-4370-945d-dce383653d7b/events.jsonl"), 1, 1);
  await home.run(["sync", "--no-llm"]);
  expect((await home.json(["sessions"])).sessions).toMatchObject([
    { title: "Forked: it's mine", prompts: 1 },
    { prompts: 2, compacted: true },
  ]);
  // The mock API answered 12 requests.
  expect((await home.json(["cost"])).total).toMatchObject({ requests: 12, output: 600 });
});

test("a turn that is cut off the file and replaced is withdrawn @slow", async () => {
  const home = createHome();
  const folder = join(home.root, ".copilot/session-state/basket");
  mkdirSync(folder, { recursive: true });
  const prompt = (id, content) =>
    `${JSON.stringify({ type: "user.message", id: `e${id}`, timestamp: `2026-03-02T10:0${id}:00Z`, data: { content } })}\n`;
  for (const second of [prompt(2, "Use Mongo"), prompt(3, "Use Postgres")]) {
    writeFileSync(join(folder, "events.jsonl"), prompt(1, "Add a basket") + second);
    await home.run(["sync", "--no-llm"]);
  }
  expect((await home.run(["search", "Mongo"])).stdout).toContain("user, withdrawn: ");
  expect((await home.run(["search", "Postgres"])).stdout).not.toMatch(/withdrawn: .*Postgres/);
});

test("typed answers are the user's words, and messages from skills and autopilot are not", async () => {
  const home = createHome();
  const records = [
    ["session.start", { context: { cwd: "/home/dev/shop" } }],
    ["user.message", { content: "Add a basket" }],
    ["user.message", { content: "Skill instructions", source: "skill-pdf" }],
    ["user.message", { content: "Keep going", isAutopilotContinuation: true }],
    ["tool.execution_start", { toolCallId: "0", toolName: "ask_user", arguments: { question: "Where?" } }],
    ["tool.execution_complete", { toolCallId: "0", success: true, result: { content: "User responded: in Redis" } }],
    ["tool.execution_start", { toolCallId: "0", toolName: "bash", arguments: { command: "make" } }],
    ["tool.execution_complete", { toolCallId: "0", success: true, shellExecution: { exitCode: 2 } }],
  ].map(([type, data], id) => JSON.stringify({ type, data, id: `e${id}`, timestamp: `2026-03-02T10:0${id}:00Z` }));
  mkdirSync(join(home.root, "moved/session-state/basket"), { recursive: true });
  writeFileSync(join(home.root, "moved/session-state/basket/events.jsonl"), records.join("\n"));
  await home.run(["sync", "--no-llm"], { env: { COPILOT_HOME: join(home.root, "moved") } });
  expect((await home.json(["sessions"])).sessions).toMatchObject([{ prompts: 2, succeededCalls: 1, failedCalls: 1 }]);
});

test("the credits that Copilot recorded are the cost, at a cent each", async () => {
  const home = createHome();
  addSamples(home);
  const path = join(home.root, ".copilot/session-state/22222222-2222-4222-8222-222222222222/events.jsonl");
  const charged = '"session.usage_record","data":{"usage":{"copilotUsage":{"totalNanoAiu":3000000000},';
  writeFileSync(path, readFileSync(path, "utf8").replaceAll('"session.usage_record","data":{"usage":{', charged));
  await home.run(["sync", "--no-llm"]);
  expect((await home.json(["cost", "--session", "22222222"])).total).toMatchObject({ requests: 2, usd: 0.06 });
});
