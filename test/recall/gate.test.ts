import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { asksAboutThePast, judgePrompt } from "../../lib/recall/gate.ts";

function readPrompts(name: string) {
  const text = readFileSync(new URL(`../fixtures/gate/${name}.txt`, import.meta.url), "utf8");
  return text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.replaceAll("\\n", "\n"));
}

describe("on the model-labelled prompts", () => {
  test("at least 97% of the questions about earlier work pass", () => {
    const prompts = readPrompts("recall");
    const missed = prompts.filter((prompt) => !asksAboutThePast(prompt));
    expect(missed.length / prompts.length, missed.join("\n")).toBeLessThanOrEqual(0.03);
  });

  test("at most 2% of the other prompts pass", () => {
    const prompts = readPrompts("ordinary");
    const passed = prompts.filter(asksAboutThePast);
    expect(passed.length / prompts.length, passed.join("\n")).toBeLessThanOrEqual(0.02);
  });

  test("only questions without a subject are about resuming", () => {
    expect(readPrompts("resume").filter((prompt) => judgePrompt(prompt).topic !== "resume")).toEqual([]);
    expect(readPrompts("recall").filter((prompt) => judgePrompt(prompt).topic === "resume")).toEqual([]);
  });
});

test.each([
  ["have we seen this before?", "It asks whether something happened before (English)."],
  ["what did we just decide", expect.stringContaining("but it points at the present conversation")],
  ["/review what did we do", expect.stringContaining("a program wrote")],
  ["add a footer", "It is no question that another session could answer."],
])("the verdict on %j says what decided", (prompt, reason) => {
  expect(judgePrompt(prompt).reason).toEqual(reason);
});

test.each([
  ["How did we handle retries? Do the same here.", "How did we handle retries?"],
  ["how did we handle retries, then apply it to the exporter", "how did we handle retries,"],
  ["Uploads time out. How did we fix it?", "How did we fix it? Uploads time out."],
  ["why did we drop redis?\n```\nconst cache = new Map();\n```", "why did we drop redis?"],
  [
    "have we seen this before?\n```\nstarting\nError: pool exhausted\n    at run (error.js:1)\n```",
    "have we seen this before? Error: pool exhausted",
  ],
])("%j is searched as %j", (prompt, question) => {
  expect(judgePrompt(prompt).question).toBe(question);
});

test("a byte-order mark, CRLF and blank lines change nothing", () => {
  const prompt = "have we seen this before?\nTypeError: x is undefined";
  expect(judgePrompt(`\ufeff\r\n${prompt.replace("\n", "\r\n\r\n")}\r\n`)).toEqual(judgePrompt(prompt));
});

test("a question is found before or after ten megabytes of log", () => {
  const log = "2026-01-02 10:00:00 ERROR pool exhausted\n".repeat(250_000);
  for (const prompt of [`have we seen this before?\n${log}`, `\`\`\`\n${log}\`\`\`\nhave we seen this before?`]) {
    const { question } = judgePrompt(prompt);
    expect(question).toMatch(/^have we seen this before\? .*pool exhausted/);
    expect(question.length).toBeLessThanOrEqual(500);
  }
});
