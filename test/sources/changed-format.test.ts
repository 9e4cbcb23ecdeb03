import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { HOUR, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

/** Copies an agent's samples into the home, as a version with another format would have written them. */
function addSamples(home, agent, change = (text) => text, age = 0) {
  const folder = join(home.root, `.${agent}`);
  cpSync(`test/fixtures/${agent}`, folder, { recursive: true });
  for (const name of readdirSync(folder, { recursive: true })) {
    const path = join(folder, name);
    if (!statSync(path).isFile()) continue;
    writeFileSync(path, change(readFileSync(path, "utf8")));
    backdate(path, age);
  }
}

const backdate = (path, age) => utimesSync(path, new Date(Date.now() - age), new Date(Date.now() - age));
const renameTimes = (text) => text.replaceAll('"timestamp"', '"at"');

async function checkFormats(home) {
  const { stdout } = await home.attempt(["doctor"]);
  return stdout.match(/^.*Formats.*$/m)[0];
}

test("known formats pass, also where all of the work is excluded @slow", async () => {
  const home = createHome();
  for (const agent of ["codex", "gemini", "qwen", "copilot"]) addSamples(home, agent);
  await home.run(["config", "set", "excludedProjects", "/home/dev/acme-api"]);
  await home.run(["sync", "--no-llm"]);
  expect(await checkFormats(home)).toMatch(/✓.*Codex, Copilot, Gemini, Qwen/);
});

test("each agent whose files yield nothing is named, unless it has not been used of late", async () => {
  const home = createHome();
  for (const agent of ["codex", "gemini", "copilot"]) addSamples(home, agent, renameTimes);
  addSamples(home, "qwen", renameTimes, 30 * 24 * HOUR);
  const line = await checkFormats(home);
  expect(line).toContain("✗");
  expect(line.match(/\w+(?=: no events could be read)/g).sort()).toEqual(["Codex", "Copilot", "Gemini"]);
});

test.each([
  ["prompts", (text) => text.replaceAll('"type":"user"', '"type":"human"')],
  ["replies", (text) => text.replaceAll('"type":"assistant"', '"type":"answer"')],
  ["usage", (text) => text.replace(/"(input|output)_tokens"/g, '"$1TokenCount"')],
])("sessions without %s are reported, until a later one has them", async (gap, change) => {
  const home = createHome();
  const work = (age, rewrite = (text) => text) => {
    const { path } = startSession(home).turn(Date.now() - age, "Fix the login");
    writeFileSync(path, rewrite(readFileSync(path, "utf8")));
    backdate(path, age);
  };
  work(5 * HOUR);
  work(4 * HOUR, change);
  expect(await checkFormats(home)).toContain("✓");
  work(3 * HOUR, change);
  expect(await checkFormats(home)).toContain(`Claude Code: no ${gap} could be read from 2 sessions`);
  work(2 * HOUR);
  expect(await checkFormats(home)).toContain("✓");
});

test.each([
  ["", /✓.*OpenCode/],
  ["UPDATE message SET data = replace(data, '\"created\"', '\"began\"')", /✗.*OpenCode: no events/],
  ["ALTER TABLE part RENAME TO piece", /✗.*no such table/],
])("a database is checked like a file: %s", async (change, finding) => {
  const home = createHome();
  const folder = join(home.root, ".local/share/opencode");
  mkdirSync(folder, { recursive: true });
  const database = new DatabaseSync(join(folder, "opencode.db"));
  database.exec(
    `PRAGMA synchronous = OFF; ${readFileSync("test/fixtures/opencode/1-until-revert.sql", "utf8")}; ${change}`,
  );
  database.close();
  setClock(home, "2027-01-05T10:00Z");
  expect(await checkFormats(home)).toMatch(finding);
});

test("Cursor need record no tokens, but its messages have to be readable", async () => {
  const home = createHome();
  const writeChat = (chat, key) => {
    const folder = join(home.root, ".cursor/projects/a/agent-transcripts", chat);
    const message = { content: [{ type: "text", text: "<user_query>Fix the login</user_query>" }] };
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      join(folder, `${chat}.jsonl`),
      ["user", "assistant"].map((role) => `${JSON.stringify({ role, [key]: message })}\n`).join(""),
    );
  };
  for (const chat of ["one", "two"]) writeChat(chat, "message");
  expect(await checkFormats(home)).toMatch(/✓.*Cursor/);
  for (const chat of ["one", "two"]) writeChat(chat, "payload");
  expect(await checkFormats(home)).toMatch(/✗.*Cursor: no events/);
});

test("sessions in which nothing was asked or answered are no sign of a new format", async () => {
  const home = createHome();
  addSamples(home, "codex", (text) => `${text.split("\n", 1)[0]}\n`);
  addSamples(home, "qwen", (text) => `${text.split("\n", 1)[0]}\n`);
  mkdirSync(home.path("projects/-a"), { recursive: true });
  const common = { uuid: "u", timestamp: new Date().toISOString(), cwd: "/a" };
  const records = [
    { ...common, type: "user", message: { content: "<command-name>/exit</command-name>" } },
    { ...common, type: "assistant", message: { model: "<synthetic>", content: "No response requested." } },
  ];
  home.write("projects/-a/closed.jsonl", records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  home.write("projects/-a/empty.jsonl", "");
  expect(await checkFormats(home)).toContain("✓");
});
