import { cpSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readLines } from "../../lib/sources/lines.ts";
import { createHome } from "../support/home.ts";

async function openSource(home) {
  vi.stubEnv("CLAUDE_CONFIG_DIR", home.config);
  onTestFinished(() => vi.unstubAllEnvs());
  vi.resetModules();
  const { claudeCode } = await import("../../lib/sources/claude-code/source.ts");
  const readAll = () =>
    claudeCode
      .findAll()
      .flatMap((file) => Array.from(readLines(file.path, 0), ({ line }) => claudeCode.parseLine(line, file)).flat());
  return { claudeCode, readAll };
}

async function readSamples() {
  const home = createHome();
  cpSync(new URL("../fixtures/claude-code", import.meta.url), home.config, { recursive: true });
  const events = (await openSource(home)).readAll();
  return {
    events,
    unique: (kind) => [...new Map(events.filter((e) => e.kind === kind).map((e) => [e.id, e])).values()],
  };
}

test("the sample sessions add up to the tokens that were served", async () => {
  const usage = (await readSamples()).unique("usage");
  const fields = ["input", "output", "cacheWrite5m", "cacheWrite1h", "cacheRead"];
  expect(usage).toHaveLength(28);
  expect(fields.map((field) => usage.reduce((sum, event) => sum + event[field], 0))).toEqual([
    146, 4441, 3900, 32870, 579500,
  ]);
});

test("the sample sessions give what was typed and done, and nothing that hooks injected", async () => {
  const { events, unique } = await readSamples();
  expect(unique("prompt")).toHaveLength(19);
  expect(unique("prompt").map(({ text }) => text)).toContain("Also cap the page size at 100.");
  expect(unique("compaction")).toHaveLength(1);
  expect(unique("outage")).toHaveLength(1);
  expect(
    unique("result")
      .map(({ call }) => call)
      .sort(),
  ).toEqual(
    unique("tool")
      .map(({ id }) => id)
      .sort(),
  );
  expect(unique("reply").filter(({ text }) => text === "listOrders is not called by any test.")).toHaveLength(1);
  expect(events).toContainEqual(
    expect.objectContaining({ outcome: "failed", branch: "fix/tax-rounding", headless: true }),
  );
  expect(events).toContainEqual(expect.objectContaining({ kind: "title", byUser: true }));
  expect(JSON.stringify(events)).not.toContain("INJECTED-");
});

const sidechain = (type, content, fields = {}) =>
  `${JSON.stringify({ type, isSidechain: true, sessionId: "s", timestamp: "2026-01-01T10:00:00Z", message: { content, usage: {} }, ...fields })}\n`;

test("subagents belong to their session in every layout, and other files are no transcripts", async () => {
  const home = createHome();
  const wanted = ["s.jsonl", "agent-1.jsonl", "s/subagents/agent-2.jsonl", "s/subagents/workflows/w/agent-3.jsonl"];
  const others = ["memory/a.jsonl", "s/tool-results/a.jsonl", "s/subagents/workflows/w/journal.jsonl"];
  for (const name of [...wanted, ...others]) home.write(`elsewhere/${name}`, sidechain("user", "Look"));
  home.write("projects/.DS_Store", "");
  symlinkSync(home.path("elsewhere"), home.path("projects/p"));
  symlinkSync("loop", home.path("projects/loop"));
  symlinkSync("gone", home.path("elsewhere/gone.jsonl"));
  const { claudeCode } = await openSource(home);
  const { findSession } = await import("../../lib/sources/claude-code/find.ts");
  for (const found of [claudeCode.findAll(), findSession(home.path("projects/p/s.jsonl"))]) {
    expect(found.map(({ path, session }) => [relative(home.path("projects/p"), path), session])).toEqual(
      wanted.map((name) => [name, "s"]),
    );
  }
});

test("a warm-up costs tokens and is no work", async () => {
  const home = createHome();
  home.write("projects/p/agent-1.jsonl", sidechain("user", "Warmup") + sidechain("assistant", "Ready"));
  home.write(
    "projects/p/s.jsonl",
    sidechain("user", "Warmup", { uuid: "w" }) + sidechain("assistant", "Ready", { parentUuid: "w" }),
  );
  expect((await openSource(home)).readAll().map(({ kind }) => kind)).toEqual(["usage", "usage"]);
});
