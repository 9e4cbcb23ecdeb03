import { randomUUID } from "node:crypto";
import { join, resolve } from "node:path";
import { format, subDays } from "date-fns";
import { createScratchHome, type ScratchHome } from "../scratch-home.ts";
import { standInClaude } from "./stand-in-claude.ts";
import { hookInput, transcriptPath } from "./transcript.ts";
import { WEEK } from "./week.ts";
import { writeDays } from "./write-days.ts";

const DIST = resolve(process.argv[2] ?? join(import.meta.dirname, "../../dist"));
const QUESTION = "when did I fix that OpenSSL thing?";
const INTRODUCTION = `This is ccrecall on an invented week of work in three repositories, in a temporary folder.
No model is called: a stand-in for \`claude\` gives prepared summaries. Everything else is the real product.`;
const PLAIN = "First, a day without a model. This is how your earlier history looks until you have it summarised.";
const SUMMARISED = `Now the same day with summaries, which new work gets as you go.
They were written for this demo, and a model's will differ.`;

const home = createScratchHome();
try {
  const today = new Date();
  home.addProgram("claude", standInClaude(WEEK));
  writeDays(home.config, WEEK, today);
  console.log(INTRODUCTION);
  const yesterday = format(subDays(today, 1), "yyyy-MM-dd");
  console.log(`\n${PLAIN}`);
  await showCommand(home, ["sync", "--no-llm"]);
  await showCommand(home, ["day", yesterday]);
  console.log(`\n${SUMMARISED}`);
  await showCommand(home, ["sync", "--backfill", "all", "--yes"]);
  await showCommand(home, ["day", yesterday]);
  await showRecall(home);
} finally {
  await home.remove();
}

async function showCommand({ run }: ScratchHome, args: string[]): Promise<void> {
  console.log(`\n$ ccrecall ${args.join(" ")}\n`);
  console.log(await run(["node", join(DIST, "js/ccrecall.cjs"), ...args]));
}

async function showRecall({ run, root, config }: ScratchHome): Promise<void> {
  const session = { id: randomUUID(), cwd: root, branch: "main" };
  const input = hookInput("UserPromptSubmit", transcriptPath(config, session), session, { prompt: QUESTION });
  const output = await run(["node", join(DIST, "js/user-prompt-submit.cjs")], input);
  if (!output) throw new Error(`The prompt hook found no answer to "${QUESTION}".`);
  console.log(`\nIn a new session you ask: ${QUESTION}\nThe prompt hook hands Claude this:\n`);
  console.log(JSON.parse(output).hookSpecificOutput.additionalContext);
}
