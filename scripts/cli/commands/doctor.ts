import type { Command } from "commander";
import { examine } from "../../../commands/doctor/examine.ts";
import { answerPrompt } from "../../../lib/hooks/answer-prompt.ts";
import { judgePrompt } from "../../../lib/recall/gate.ts";
import type { Check } from "../../../lib/setup/check.ts";
import { readRecord } from "../../../lib/setup/record.ts";
import { indent } from "../../../lib/text/layout.ts";
import type { Style } from "../../../lib/text/style.ts";
import { findAsker } from "../asker.ts";
import { addExamples, print, printJson, say, stdoutStyle } from "../terminal.ts";

const NAME_WIDTH = 12;

export default function define(command: Command): void {
  addExamples(command, ["doctor", 'doctor --prompt "how did we fix the login bug?"'])
    .option("--prompt <text>", "show what earlier work the prompt hook would add to this prompt, and why")
    .option("--json", "print JSON")
    .action(async ({ json, prompt }: { json?: boolean; prompt?: string }) => {
      if (prompt !== undefined) return explainPrompt(prompt, json);
      const checks = await examine();
      const ok = checks.every((check) => check.ok);
      if (json) printJson({ ok, checks });
      else print(checks.map((check) => formatCheck(check, stdoutStyle())).join("\n"));
      if (!ok) process.exitCode = 1;
    });
}

async function explainPrompt(prompt: string, json?: boolean): Promise<void> {
  const verdict = judgePrompt(prompt);
  const { cwd, session = "" } = findAsker();
  const answer = verdict.question ? await answerPrompt(verdict, { cwd, session }) : undefined;
  if (json) return printJson({ ...verdict, outcome: answer?.reason ?? null, injection: answer?.injection ?? null });
  const kind = verdict.asks
    ? "a question about earlier work"
    : answer
      ? "a question"
      : "not a question about earlier work";
  say(`This is ${kind}. ${verdict.reason}`);
  if (answer) say(`Searched for: ${verdict.question}\n${answer.reason}`);
  print(answer?.injection ? `Added to the prompt:\n\n${answer.injection}` : "Nothing is added to the prompt.");
  if (answer && !readRecord().promptHook) print("\nBut the prompt hook is off. `ccrecall install --hook` turns it on.");
}

function formatCheck({ name, ok, detail, fix }: Check, style: Style): string {
  const head = `${ok ? style.good("✓") : style.bad("✗")} ${name.padEnd(NAME_WIDTH)}`;
  return indent(fix ? `${detail}\n${style.accent("Fix:")} ${fix}` : detail, " ".repeat(NAME_WIDTH + 2), style, head);
}
