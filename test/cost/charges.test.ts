import { randomUUID } from "node:crypto";
import { appendFileSync, cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";
import { addRequest } from "./requests.ts";

const COUNTS = { input_tokens: 100_000, output_tokens: 20_000 };
const step = (type, model, input_tokens, output_tokens) => ({ type, model, input_tokens, output_tokens });

/** A name, the model, what the usage has besides COUNTS, and the right dollars. COUNTS cost $1 on Opus 4.6 to 4.8. */
const REQUESTS = [
  ["standard", "claude-opus-4-8", { speed: "standard", inference_geo: "global" }, 1],
  ["fast", "claude-opus-4-8", { speed: "fast" }, 2],
  ["fast on 4.6", "claude-opus-4-6", { speed: "fast" }, 6],
  ["in the US", "claude-opus-4-8", { inference_geo: "us" }, 1.1],
  [
    "searches",
    "claude-opus-4-8",
    { speed: "fast", inference_geo: "us", server_tool_use: { web_search_requests: 3 } },
    2.23,
  ],
  [
    "advisor",
    "claude-opus-4-8",
    {
      speed: "fast",
      iterations: [step("message", null, 100_000, 20_000), step("advisor_message", "claude-opus-4-7", 150_000, 8000)],
    },
    2.95,
  ],
  [
    "compaction",
    "claude-opus-4-8",
    { iterations: [step("compaction", null, 100_000, 0), step("message", null, 100_000, 20_000)] },
    1.5,
  ],
  [
    "declined midway",
    "claude-opus-4-8",
    {
      iterations: [
        step("message", "claude-fable-5", 100_000, 2000),
        step("fallback_message", "claude-opus-4-8", 100_000, 20_000),
      ],
    },
    2.1,
  ],
  [
    "declined at once",
    "claude-opus-4-8",
    {
      iterations: [
        step("message", "claude-fable-5", 100_000, 0),
        step("fallback_message", "claude-opus-4-8", 100_000, 20_000),
      ],
    },
    1,
  ],
];

/** The dollars for 100,000 tokens of input. */
const SPELLINGS = {
  "anthropic.claude-opus-4-5-20251101-v1:0": 0.55,
  "us.anthropic.claude-sonnet-4-5-20250929-v1:0": 0.33,
  "eu.anthropic.claude-sonnet-4-20250514-v1:0": 0.3,
  "global.anthropic.claude-sonnet-4-6": 0.3,
  "bedrock/converse/global.anthropic.claude-opus-5-6-v1[1m]": 0.4,
  "arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.anthropic.claude-opus-4-6-v1": 0.55,
  "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/a1b2c3": null,
  "qwen.qwen3-coder-480b-a35b-v1:0": 0.045,
  "vertex_ai/claude-sonnet-4-5@20250929": 0.3,
  "claude-3-5-sonnet-v2@20241022": 0.3,
  "azure_ai/Claude-Haiku-4-5": 0.1,
  "anthropic/claude-sonnet-4.5": 0.3,
  "anthropic/claude-4.6-opus-20260205": 0.5,
  "anthropic/claude-opus-5-fast": 1,
  "openrouter/anthropic/claude-fable-5.2": 0.8,
  "claude-4.5-sonnet-thinking": 0.3,
  "openai/gpt-5": 0.125,
  "gpt-5(high)": 0.125,
  "gpt-6.2-sol-2026-11-17": 0.2,
  "gemini/gemini-2.5-pro": 0.125,
  "qwen/qwen3-coder": 0.022,
  "deepseek/deepseek-r1:free": 0,
  "deepseek-r1:8b": 0,
  "qwen3-coder:latest": 0,
  "ollama/gpt-oss": 0,
  "lmstudio/openai/gpt-oss-20b": 0,
  "Qwen3-Coder-30B-Q4_K_M.gguf": 0,
  "gpt-oss:120b-cloud": null,
  "claude-opus-9": null,
  "acme/secret": null,
};

const dollarsBy = async (home, by) =>
  Object.fromEntries((await home.json(["cost", "--by", by])).rows.map(({ key, usd }) => [key, usd]));

describe("what is billed besides plain tokens", () => {
  const home = createSharedHome();
  const right = {};
  beforeAll(async () => {
    for (const [name, model, usage, usd] of REQUESTS) {
      const id = name.replaceAll(/\W/g, "-");
      addRequest(home, id, model, { ...COUNTS, ...usage });
      right[id] = usd;
    }
    addRequest(home, "bedrock", "claude-opus-4-6", COUNTS, { requestedModel: "eu.anthropic.claude-opus-4-6-v1" });
    right.bedrock = 1.1;
    await home.run(["sync", "--no-llm"]);
  });

  test("is in the cost", async () => {
    expect(await dollarsBy(home, "session")).toEqual(right);
  });

  test("an advisor has a row of its own", async () => {
    expect(await dollarsBy(home, "model")).toMatchObject({ "claude-opus-4-7": 0.95 });
  });

  test("outlasts damage to the archive @slow", async () => {
    const damaged = createHome();
    cpSync(home.path("ccrecall"), damaged.path("ccrecall"), { recursive: true });
    await damaged.run(["daily"]);
    damaged.write("ccrecall/archive.db", "no database");
    await damaged.run(["sync", "--no-llm"]);
    expect(await dollarsBy(damaged, "session")).toEqual(right);
  });

  test("travels to another machine @slow", async () => {
    const other = createHome();
    await home.run(["export", join(home.root, "backup")]);
    await other.run(["import", join(home.root, "backup")]);
    expect(await dollarsBy(other, "session")).toEqual(right);
  });
});

test("each spelling of a model has its price, a local model costs nothing, and the rest is unpriced @slow", async () => {
  const home = createHome();
  for (const [index, model] of Object.keys(SPELLINGS).entries())
    addRequest(home, `session-${index}`, model, { input_tokens: 100_000, output_tokens: 0 });
  await home.run(["sync", "--no-llm"]);
  expect(await dollarsBy(home, "model")).toEqual(SPELLINGS);
});

test("a surcharge that is not known is shown as missing, and one that is known goes on top of a configured price", async () => {
  const home = createHome();
  home.write("ccrecall/config.json", '{"prices": {"claude-opus-4-8": {"input": 1, "output": 0}}}');
  addRequest(home, "known", "claude-opus-4-8", { ...COUNTS, speed: "fast" });
  addRequest(home, "unknown", "claude-sonnet-4-6", { ...COUNTS, speed: "fast" });
  await home.run(["sync", "--no-llm"]);
  expect((await home.run(["cost"])).stdout).toMatch(/\$0\.80\+.*Unpriced:\s+claude-sonnet-4-6\s+\(fast\)/s);
});

test("the searches of the WebSearch tool cost a cent each", async () => {
  const home = createHome();
  const { path, cwd } = startSession(home).turn("2026-12-14T10:00Z", "look it up");
  const hits = { tool_use_id: "srvtoolu_1", content: [{ title: "A page ".repeat(400), url: "https://a.test" }] };
  for (const [uuid, found] of Object.entries({
    old: { results: [hits, "text", hits] },
    new: { results: [], searchCount: 3 },
  })) {
    const message = { role: "user", content: [{ type: "tool_result", tool_use_id: uuid, content: "Found." }] };
    const toolUseResult = { query: "weather", ...found, durationSeconds: 2 };
    appendFileSync(
      path,
      `${JSON.stringify({ type: "user", uuid, timestamp: "2026-12-14T10:01:00Z", message, toolUseResult, cwd })}\n`,
    );
  }
  await home.run(["sync", "--no-llm"]);
  expect(await dollarsBy(home, "model")).toMatchObject({ "web-search": 0.05 });
});

test("Codex's requests are priced by the service tier of their time, and those to a local provider cost nothing @slow", async () => {
  const home = createHome();
  const folder = join(home.root, ".codex/sessions/2026/12/14");
  mkdirSync(folder, { recursive: true });
  const addThread = (id, model_provider, model, tiers) => {
    const records = [
      ["session_meta", { id, cwd: "/home/dev/garden", model_provider }],
      ["event_msg", { type: "user_message", message: `Plan the beds with ${model}.` }],
      ...tiers.flatMap((service_tier) => [
        ["event_msg", { type: "thread_settings_applied", thread_settings: { service_tier } }],
        ["token_usage_record", { model, usage: { input_tokens: 100_000, output_tokens: 0 } }],
      ]),
    ];
    const lines = records.map(([type, payload]) =>
      JSON.stringify({ timestamp: "2026-12-14T10:00:00Z", type, payload }),
    );
    appendFileSync(join(folder, `rollout-2026-12-14T10-00-00-${id}.jsonl`), `${lines.join("\n")}\n`);
  };
  addThread(randomUUID(), "openai", "gpt-6.2-sol", ["priority", null, "flex"]);
  addThread(randomUUID(), "lmstudio", "openai/gpt-oss-20b", [null]);
  await home.run(["sync", "--no-llm"]);
  expect(await dollarsBy(home, "model")).toEqual({ "gpt-6.2-sol": 0.7, "openai/gpt-oss-20b": 0 });
});
