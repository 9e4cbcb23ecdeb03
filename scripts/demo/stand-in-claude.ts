import type { SampleDay } from "./week.ts";

/** The source of a program that answers like `claude -p`, with the summaries prepared for these days. */
export function standInClaude(days: SampleDay[]): string {
  return `#!/usr/bin/env node
const days = ${JSON.stringify(days)};
const turnsOf = (day) => day.sessions.flatMap((session) => session.turns);

function summarize(material) {
  const entries = material.split(/(?=<entry n=")/).flatMap((block) => {
    const n = Number(/^<entry n="(\\d+)"/.exec(block)?.[1]);
    const turn = days.flatMap(turnsOf).findLast(({ prompt }) => block.includes(prompt));
    return n && turn ? [{ n, summary: turn.summary, tags: turn.tags }] : [];
  });
  return { entries };
}

function rollUp(material) {
  return days.find((day) => turnsOf(day).some(({ summary }) => material.includes(summary)))?.rollup ?? {};
}

const listThreads = (material) =>
  [...material.matchAll(/<thread n="(\\d+)">([^]*?)<\\/thread>/g)].map(([, n, text]) => ({ n: Number(n), text }));

function keepThreadsApart(material) {
  const nameOf = (text) => /called: (.+)/.exec(text)?.[1] ?? /project: (.+)/.exec(text)[1];
  return { threads: listThreads(material).map(({ n, text }) => ({ name: nameOf(text), items: [n] })) };
}

function writeStates(material) {
  const latestIn = (text) => days.flatMap(turnsOf).findLast(({ summary }) => text.includes(summary));
  return { states: listThreads(material).map(({ n, text }) => ({ n, state: latestIn(text)?.summary })) };
}

const { readFileSync } = require("node:fs");
const promptFile = process.argv.find((_, index) => process.argv[index - 1] === "--system-prompt-file");
const instructions = promptFile ? readFileSync(promptFile, "utf8") : process.argv.join();
// The instructions end with the form of the reply, and its first key shows which question is asked.
const answers = { takeaway: rollUp, threads: keepThreadsApart, states: writeStates };
const answer = answers[/JSON only:\\s*\\{"(\\w+)"/.exec(instructions)?.[1]] ?? summarize;
const result = JSON.stringify(answer(readFileSync(0, "utf8")));
console.log(JSON.stringify({ type: "result", is_error: false, num_turns: 1, result, loggedIn: true }));
`;
}
