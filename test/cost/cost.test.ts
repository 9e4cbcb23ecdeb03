import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { calcPrice, waitForUpdate } from "@pydantic/genai-prices";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { noteModel } from "../../lib/archive/price-sheets.ts";
import { contextOf, TIER_STARTS, tierOf } from "../../lib/archive/price-tiers.ts";
import { addUp } from "../../lib/cost/cost.ts";
import { refreshPrices } from "../../lib/cost/refresh.ts";
import { addClaude, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const TOTALS = {
  "claude-code": { requests: 28, input: 146, output: 4441, cacheWrite5m: 3900, cacheWrite1h: 32870, cacheRead: 579500 },
  codex: { requests: 25, input: 25200, output: 1750, cacheRead: 118500 },
  gemini: { requests: 16, input: 16600, output: 1160, cacheRead: 79000 },
  qwen: { requests: 18, input: 17200, output: 1180, cacheRead: 79000 },
};

function addSamples(home) {
  cpSync("test/fixtures/claude-code/projects", home.path("projects"), { recursive: true });
  for (const agent of ["codex", "gemini", "qwen"])
    cpSync(`test/fixtures/${agent}`, join(home.root, `.${agent}`), { recursive: true });
}

const totalsOf = async (home) =>
  Object.fromEntries((await home.json(["cost", "--by", "agent"])).rows.map((row) => [row.agent, row]));

test("the samples of all four agents give their true totals, and are logged and found", async () => {
  const home = createHome();
  addSamples(home);
  await home.run(["sync", "--no-llm"]);
  expect(await totalsOf(home)).toMatchObject(TOTALS);
  const { hits } = await home.json(["search", "page 1 skips the first items"]);
  expect(hits.map(({ agent }) => agent)).toEqual(expect.arrayContaining(["codex", "gemini", "qwen"]));
  // As Claude Code itself reckoned for this session.
  expect((await home.json(["cost", "--session", "00000002"])).total.usd).toBe(0.0772);
  const { sessions } = await home.json(["sessions", "--limit", "99"]);
  const scripted = sessions.filter(({ agent, toolCalls }) => agent !== "claude-code" && toolCalls > 0);
  expect(scripted).toMatchObject(Array(7).fill({ project: "acme-api", prompts: 3, succeededCalls: 4, failedCalls: 2 }));
  const day = readDay(home, "2027-01-02");
  for (const label of ["· Codex —", "· Gemini —", "· Qwen —"]) expect(day).toContain(label);
  expect(day.match(/commit: `\w{7}` Fix off-by-one in paginate\n/g)).toHaveLength(7);
  expect(day.match(/files: `src\/paginate.js`/g)).toHaveLength(7);
  expect((await home.run(["cost", "--by", "model"])).stdout).toMatch(/qwen3-coder-plus .* unpriced/);
});

test("files that are read in two parts, and then archived, count the same", async () => {
  const home = createHome();
  addSamples(home);
  const files = readdirSync(home.root, { recursive: true })
    .filter((name) => /^\.(codex|gemini|qwen).*\.jsonl?$/.test(name) && !name.endsWith("projects.json"))
    .map((name) => join(home.root, name));
  const contents = files.map((path) => readFileSync(path));
  for (const share of [0.55, 1]) {
    for (const [index, path] of files.entries())
      writeFileSync(path, contents[index].subarray(0, contents[index].length * share));
    await home.run(["sync", "--no-llm"]);
  }
  const rollout = files.find((path) => path.includes("rollout"));
  mkdirSync(join(home.root, ".codex/archived_sessions"));
  renameSync(rollout, rollout.replace(dirname(rollout), join(home.root, ".codex/archived_sessions")));
  await home.run(["sync", "--no-llm"]);
  expect(await totalsOf(home)).toMatchObject(TOTALS);
});

test("requests added up by tier cost what the table says they cost one by one", async () => {
  vi.stubEnv("CLAUDE_CONFIG_DIR", createHome().config);
  vi.resetModules();
  const archive = (await import("../../lib/archive/open-for-writing.ts")).openForWriting();
  const models = ["claude-sonnet-4-5-20250929", "claude-opus-4-6", "gemini-2.5-pro", "gpt-5.5"];
  for (const model of models) noteModel(archive, model);
  await refreshPrices(archive);
  const prices = (await import("../../lib/cost/prices.ts")).loadPriceList(archive);
  for (const [, start] of JSON.stringify(await waitForUpdate()).matchAll(/"start":(\d+)/g))
    expect(TIER_STARTS).toContain(Number(start));
  const count = fc.nat(150_000);
  const request = fc.record({
    input: count,
    output: count,
    cacheWrite5m: count,
    cacheWrite1h: count,
    cacheRead: count,
  });
  fc.assert(
    fc.property(
      request,
      fc.constantFrom(...models),
      fc.constantFrom(Date.UTC(2026, 0), Date.UTC(2027, 0)),
      (tokens, model, time) => {
        const usage = {
          input_tokens: contextOf(tokens),
          output_tokens: tokens.output,
          cache_read_tokens: tokens.cacheRead,
          cache_write_tokens: tokens.cacheWrite5m + tokens.cacheWrite1h,
          cache_write_1h_tokens: tokens.cacheWrite1h,
        };
        const { usd } = addUp([{ ...tokens, model, time, tier: tierOf(tokens), requests: 1 }], prices);
        expect(usd).toBeCloseTo(calcPrice(usage, model, { timestamp: new Date(time) }).total_price, 5);
      },
    ),
    { seed: 7, numRuns: 100 },
  );
});

test("prices come from the config too, our own calls are a line apart, and a session's summary is kept", async () => {
  const home = createHome();
  const claude = addClaude(home);
  home.write("ccrecall/config.json", '{"prices": {"claude-opus-5-6": {"input": 0, "output": 0, "cacheRead": 1000}}}');
  setClock(home, "2026-03-02T12:00Z");
  const { id } = startSession(home, { cwd: "/home/dev/=cmd" }).turn("2026-03-02T10:00Z", "one", "Done.", [
    { edit: "a.ts" },
  ]);
  await home.run(["sync"]);
  expect(await home.json(["cost"])).toMatchObject({
    total: { usd: 48, cacheWrite: 2400 },
    rows: [{ day: "2026-03-02" }],
    summaries: { input: 900 },
  });
  expect((await home.run(["cost", "--by", "project", "--csv"])).stdout).toMatch(
    /\n'=cmd,2,12,.*,48\nccrecall's summaries,1,900,/,
  );
  expect(readDay(home, "2026-03-02")).toContain("api_cost: $48.00");
  expect((await home.run(["standup", "today"])).stdout).toContain("Cost: $48.00 API equivalent");
  expect((await home.json(["projects"])).projects).toMatchObject([
    { paths: ["/home/dev/=cmd"], sessions: 1, cost: { usd: 48 } },
  ]);

  claude.behave(`() => ({ result: '{"summary":"Built it.","decisions":["Kept it small"],"files":["made-up.ts"]}' })`);
  await home.run(["show", id, "--summary"]);
  expect((await home.json(["show", id, "--summary"])).summary).toBe(
    "Built it.\n\nDecisions:\n\n- Kept it small\n\nFiles:\n\n- `a.ts`",
  );
  expect(claude.calls()).toHaveLength(2);
});

test("active shows what is running now, read or not", async () => {
  const home = createHome();
  startSession(home).turn(Date.now() - 3_600_000, "long ago");
  const { id } = startSession(home).turn(Date.now() - 120_000, "just now");
  const [session, ...others] = (await home.json(["active"])).sessions;
  expect(others).toEqual([]);
  expect(session).toMatchObject({ session: id, model: "claude-opus-5-6", minutes: 2 });
  expect(session.tokensPerMinute).toBeGreaterThan(10_000);
  expect(session.contextShare).toBeGreaterThan(0);
});

test("watch logs another agent's sessions as they come, and ends when told", async () => {
  const home = createHome();
  const watching = home.run(["watch"]);
  await new Promise((resolve) => watching.stderr.once("data", resolve));
  cpSync("test/fixtures/qwen", join(home.root, ".qwen"), { recursive: true });
  await vi
    .waitFor(() => expect(readDay(home, "2027-01-02")).toContain("· Qwen —"), 20_000)
    .finally(() => watching.kill("SIGINT"));
  expect((await watching).exitCode).toBe(0);
});
