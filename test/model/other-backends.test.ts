import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { requestJson } from "../../lib/model/http.ts";
import { REQUEST_MARKER } from "../../lib/model/marker.ts";
import { toAnswer } from "../../lib/model/output.ts";
import { providerOf } from "../../lib/model/provider.ts";
import { HOUR, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";
import { asScript } from "../support/script.ts";
import { callBackend } from "./call-backend.ts";

const KEY = "plum-tree-42";
const ask = { instructions: "Sum up.", material: "read @notes.txt" };
const completion = { choices: [{ message: { content: "{}" } }] };

/** `respond` gives [status, body, headers], or nothing to leave the request hanging. */
async function serve(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = request.method === "POST" ? await json(request) : undefined;
    requests.push({ path: request.url, key: request.headers.authorization, body });
    const [status, reply, headers] = respond(request.url) ?? [];
    if (status) response.writeHead(status, headers).end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

function homeWith(settings) {
  const home = createHome();
  home.write("ccrecall/config.json", JSON.stringify(settings));
  return home;
}

test("Ollama's summary reaches the log, and a long request gets a context that fits @slow", async () => {
  const content = JSON.stringify({ entries: [{ n: 1, summary: "Mended the rounding.", tags: ["cent"] }] });
  const { url, requests } = await serve(() => [200, { message: { content }, prompt_eval_count: 9, eval_count: 4 }]);
  const home = homeWith({ summaryBackend: "ollama", summaryUrl: url });
  startSession(home).turn(Date.now() - HOUR, "why is the invoice total off by a cent");
  await home.run(["sync"]);
  expect((await home.run(["search", "rounding"])).stdout).toContain("Mended");
  expect((await home.json(["cost"])).summaries).toMatchObject({ input: 9, usd: 0, unpriced: [] });

  const result = await callBackend(
    home,
    { ask: { ...ask, material: "word ".repeat(10_000) } },
    { OPENAI_API_KEY: KEY },
  );
  expect(result.tokens).toMatchObject({ input: 9, output: 4 });
  expect(requests.at(-1)).toMatchObject({ key: undefined, body: { truncate: false, options: { num_ctx: 32_768 } } });
  expect(requests[1].body.messages[1].content.startsWith(REQUEST_MARKER)).toBe(true);
});

test.each([
  ["login", 401, { error: { message: `Incorrect API key provided: ${KEY}` } }],
  ["login", 400, [{ error: { message: "API key not valid.", status: "INVALID_ARGUMENT" } }]],
  ["limit", 429, { error: { message: "Slow down" } }],
  ["missing", 404, { error: "model 'x' not found" }],
  ["refused", 400, { error: "the input length exceeds the context length" }],
  ["error", 503, "<html>"],
  ["error", 200, { error: "runner crashed" }],
  ["error", 307, ""],
  ["shape", 200, "x".repeat(5_000_000)],
  ["timeout", 0, ""],
])("%s is the cause behind status %i, after one request and with the key masked", async (cause, status, body) => {
  const { url, requests } = await serve(() => [status, body, { location: "/elsewhere" }]);
  const result = await requestJson({ url, key: KEY }, { path: "/", timeoutMs: status ? 20_000 : 50 });
  expect(result.cause).toBe(cause);
  expect(result.message).not.toContain(KEY);
  expect(requests.length).toBeLessThan(2);
});

test("the background uses only the key that install saw, and no vendor gets another's @slow", async () => {
  const { url, requests } = await serve(() => [200, completion]);
  const home = homeWith({ summaryBackend: "openai", summaryUrl: url });
  await callBackend(home, { remember: true }, { OPENAI_API_KEY: KEY });
  await callBackend(home, { mode: "background", ask }, { OPENAI_API_KEY: KEY, CCRECALL_SUMMARY_KEY: "project" });
  await callBackend(home, { mode: "background", ask }, { OPENAI_API_KEY: "project" });
  await callBackend(home, { ask }, { GEMINI_API_KEY: "g", OPENAI_API_KEY: KEY, OPENAI_BASE_URL: "http://127.0.0.1:1" });
  await callBackend(home, { ask }, { CCRECALL_SUMMARY_KEY: "shell" });
  expect(requests.map(({ key }) => key)).toEqual([`Bearer ${KEY}`, undefined, undefined, "Bearer shell"]);
});

test("config and doctor never show the key, and doctor spends no quota @slow", async () => {
  const { url, requests } = await serve(() => [401, { error: { message: `Unknown: ${KEY}` } }]);
  const home = homeWith({ summaryBackend: "gemini", summaryUrl: url });
  const saved = await home.run(["config", "set", "summaryKey", KEY]);
  const commands = [["config"], ["config", "--json"], ["config", "set", "summaryKey", KEY, "x"], ["doctor", "--json"]];
  const shown = [saved, ...(await Promise.all(commands.map((args) => home.attempt(args))))];
  expect(shown.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0, 2, 1]);
  for (const { stdout, stderr } of shown) expect(stdout + stderr).not.toContain(KEY);
  expect(shown.at(-1).stdout).toContain("could not log in (401): Unknown: ********");
  expect(requests).toEqual([{ path: "/models", key: `Bearer ${KEY}` }]);
});

test.each([
  ["claude", [false, true, false, false]],
  ["ollama", [true, true, true, true]],
  ["gemini-cli", [true, true, false, false]],
])("%s takes the sessions that may go to it", async (summaryBackend, taken) => {
  const client = providerOf({ ANTHROPIC_BASE_URL: "https://client.example" });
  const accepts = [{ agent: "codex" }, { provider: providerOf({}) }, { provider: client }, { providerKind: "bedrock" }];
  expect(await callBackend(homeWith({ summaryBackend }), { accepts })).toEqual(taken);
});

test("Gemini CLI gets the marker, no tools, no @path and no project's endpoint", async () => {
  const home = homeWith({ summaryBackend: "gemini-cli" });
  home.program(
    "gemini",
    asScript(() => {
      const { readFileSync: read } = require("node:fs");
      const input = read(0, "utf8");
      const seen = {
        input,
        at: input.includes("@"),
        policy: read("deny.toml", "utf8"),
        url: process.env.GOOGLE_GEMINI_BASE_URL,
      };
      const tokens = { prompt: 10, cached: 4, candidates: 2, thoughts: 1 };
      console.log(JSON.stringify({ response: JSON.stringify(seen), stats: { models: { g: { tokens } } } }));
    }),
  );
  const result = await callBackend(home, { mode: "background", ask }, { GOOGLE_GEMINI_BASE_URL: "http://127.0.0.1:1" });
  expect(result).toMatchObject({ model: "g", tokens: { input: 6, cacheRead: 4, output: 3 } });
  const input = `${REQUEST_MARKER}\nSum up.\n\nread @notes.txt`;
  expect(JSON.parse(result.text)).toEqual({ input, at: false, policy: expect.stringContaining('"deny"') });
});

test("Qwen Code may be absent, answer, or report an error as an answer", async () => {
  const home = homeWith({ summaryBackend: "qwen-cli" });
  expect((await callBackend(home, { check: true })).problem).toBe("qwen is not on the PATH");
  home.program(
    "qwen",
    asScript(() => console.log(JSON.stringify([{ model: "q" }, { type: "result", result: process.env.SAY }]))),
  );
  expect(await callBackend(home, { ask }, { SAY: "{}" })).toMatchObject({ text: "{}", model: "q" });
  const failure = await callBackend(home, { ask }, { SAY: `[API Error: 401 Bad ${KEY}]`, OPENAI_API_KEY: KEY });
  expect(failure).toMatchObject({ cause: "login", message: expect.not.stringContaining(KEY) });
});

test("Ollama is found by OLLAMA_HOST, and a cloud model under another name gets no text", async () => {
  const { url, requests } = await serve(() => [200, { remote_host: "https://ollama.example", remote_model: "big" }]);
  const home = homeWith({ summaryBackend: "ollama", summaryModel: "mine" });
  const env = { OLLAMA_HOST: `0.0.0.0:${new URL(url).port}` };
  expect((await callBackend(home, { ask }, env)).message).toContain("mine is not local");
  expect((await callBackend(home, { check: true }, env)).problem).toContain("mine is not local");
  expect(requests.map(({ path }) => path)).toEqual(["/api/show", "/api/show"]);
});

test("gpt-oss is asked to think little, under any name", async () => {
  const { url, requests } = await serve(() => [200, { details: { family: "gptoss" }, message: { content: "{}" } }]);
  await callBackend(homeWith({ summaryBackend: "ollama", summaryUrl: url, summaryModel: "mine" }), { ask });
  expect(requests[1].body.think).toBe("low");
  expect(requests[1].body).not.toHaveProperty("format");
});

test.each([
  ['<think>Maybe {"a":0}?</think>{"a":1}', '{"a":1}'],
  ['Maybe {"a":0}?\n</think>{"a":1}', '{"a":1}'],
  ['<|channel|>analysis<|message|>{"a":0}<|end|><|channel|>final<|message|>{"a":1}', '{"a":1}'],
  ['{"a":"strip </think> tags"}', '{"a":"strip </think> tags"}'],
  ['<think>Maybe {"a":0}', undefined],
])("a model's thoughts are no part of its answer: %s", (reply, answer) => {
  expect(toAnswer(reply, "m", 0, 0, 0).text).toBe(answer);
});

test("a short Retry-After is waited for, and a long one keeps the worker away @slow", async () => {
  const waits = ["1", "7200"];
  const { url, requests } = await serve(() => [
    429,
    { error: "Slow down" },
    { "retry-after": waits.shift() ?? "7200" },
  ]);
  const home = homeWith({ summaryBackend: "openai", summaryUrl: url });
  startSession(home).turn(Date.now() - HOUR, "why is the invoice total off by a cent");
  await home.run(["sync"]);
  expect(requests).toHaveLength(2);
  setClock(home, Date.now() + 1.5 * HOUR);
  await home.run(["daily"]);
  expect(requests).toHaveLength(2);
  setClock(home, Date.now() + 3 * HOUR);
  await home.run(["daily"]);
  expect(requests).toHaveLength(3);
});

test("Gemini CLI is found off the PATH, and keeps no copy of a request", async () => {
  const home = homeWith({ summaryBackend: "gemini-cli" });
  const folder = join(home.root, ".local/share/mise/installs/node/22.1.0/bin");
  for (const path of [folder, join(home.root, ".gemini/tmp/acme-api")]) mkdirSync(path, { recursive: true });
  const source = asScript(() => {
    const [fs, os, path] = ["fs", "os", "path"].map(require);
    const project = path.join(os.homedir(), ".gemini/tmp", path.basename(process.cwd()));
    fs.mkdirSync(project);
    fs.writeFileSync(path.join(project, ".project_root"), process.cwd());
    const report = path.resolve(os.tmpdir(), "gemini-client-error.json");
    fs.writeFileSync(report, "the request");
    console.log(JSON.stringify({ response: report }));
  });
  writeFileSync(join(folder, "gemini"), `#!/usr/bin/env node\n${source}`, { mode: 0o755 });

  const { text } = await callBackend(home, { mode: "background", ask }, { PATH: "/nowhere", TMPDIR: home.root });
  expect(text).toContain("gemini-client-error.json");
  expect(existsSync(text)).toBe(false);
  expect(readdirSync(join(home.root, ".gemini/tmp"))).toEqual(["acme-api"]);
});
