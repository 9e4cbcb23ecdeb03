import { cpSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { addQuestions } from "../../lib/eval/questions.ts";
import { formatScores, type Outcome, score } from "../../lib/eval/score.ts";
import { asksAboutThePast } from "../../lib/recall/gate.ts";
import { claudeCode } from "../../lib/sources/claude-code/source.ts";
import { readLines } from "../../lib/sources/lines.ts";
import { PLAIN } from "../../lib/text/style.ts";
import { listTranscripts } from "../bench/history.ts";
import { BUILT_CLI } from "../bench/subject.ts";
import { createScratchHome, type ScratchHome } from "../scratch-home.ts";
import { questionsOf, readSamples, writeConversation } from "./locomo.ts";
import { writeSummaries } from "./summaries.ts";

const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? "");
const data = (name: string): string => join(folder, name);
if (!existsSync(data("history/projects"))) {
  console.error(
    "Usage: npm run eval -- DIR\nDIR holds history/projects/ and questions.jsonl; docs/recall.md has the rest.",
  );
  process.exit(2);
}

await inScratchHome(evaluateHistory);
if (existsSync(data("locomo.json"))) await evaluateLocomo();

async function evaluateHistory(home: ScratchHome): Promise<void> {
  cpSync(data("history/projects"), join(home.config, "projects"), { recursive: true });
  await ccrecall(home, "sync", "--no-llm");
  report("Without summaries", await ccrecall(home, "eval", data("questions.jsonl")));
  if (existsSync(data("summaries.jsonl"))) {
    const { sessions } = JSON.parse(await ccrecall(home, "sessions", "--limit", "1000000", "--json"));
    for (const ours of ["ccrecall", "work-timeline"]) rmSync(join(home.config, ours), { recursive: true });
    writeSummaries(home.config, data("summaries.jsonl"), sessions);
    await ccrecall(home, "sync", "--no-llm");
    report("With summaries", await ccrecall(home, "eval", data("questions.jsonl")));
  }
  const prompts = listTypedPrompts(home.config);
  const onHistory = `The gate fires on the history's own prompts: ${prompts.filter(asksAboutThePast).length} of ${prompts.length}`;
  report(
    "Gate",
    existsSync(data("gate.jsonl")) ? `${await ccrecall(home, "eval", data("gate.jsonl"))}\n${onHistory}` : onHistory,
  );
}

async function evaluateLocomo(): Promise<void> {
  const outcomes: Outcome[] = [];
  for (const sample of readSamples(data("locomo.json"))) {
    await inScratchHome(async (home) => {
      const file = join(home.root, "questions.jsonl");
      writeConversation(home.config, sample);
      addQuestions(file, questionsOf(sample));
      await ccrecall(home, "sync", "--no-llm");
      outcomes.push(...JSON.parse(await ccrecall(home, "eval", file, "--json")).outcomes);
    });
  }
  report("LoCoMo", formatScores(score(outcomes, []), PLAIN));
}

function listTypedPrompts(config: string): string[] {
  const prompts = new Map<string, string>();
  for (const { path } of listTranscripts(config)) {
    for (const { line } of readLines(path, 0)) {
      for (const event of claudeCode.parseLine(line, { path, session: path }, {}))
        if (event.kind === "prompt") prompts.set(event.id, event.text);
    }
  }
  return [...prompts.values()];
}

async function inScratchHome(work: (home: ScratchHome) => Promise<void>): Promise<void> {
  const home = createScratchHome({ TZ: "UTC" });
  await work(home).finally(home.remove);
}

function ccrecall(home: ScratchHome, ...args: string[]): Promise<string> {
  return home.run(["node", BUILT_CLI, ...args]);
}

function report(title: string, text: string): void {
  console.log(`${title}\n${text.replace(/^/gm, "  ")}\n`);
}
