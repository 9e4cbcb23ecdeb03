import { isCancel, log, select, text } from "@clack/prompts";
import { formatEvidence } from "../../lib/insight/report/text.ts";
import type { Rule } from "../../lib/insight/rules/propose.ts";
import { faultOfRule, type Target } from "../../lib/insight/rules/rule-file.ts";
import applyRule from "../../lib/operations/apply-rule.ts";
import type { InputOf } from "../../lib/operations/operation.ts";
import listRules from "../../lib/operations/rules.ts";
import { chooseNotes, formatRemembered } from "../../lib/operations/with-remembered.ts";
import { openArchiveFrom } from "../../lib/privacy/open-from.ts";
import { indent } from "../../lib/text/layout.ts";
import { findAsker } from "./asker.ts";
import { print, say, stdoutStyle } from "./terminal.ts";

/** The prompts draw a rail down the left side. */
const RAIL_WIDTH = 3;

/** Each answer takes effect at once, so stopping halfway keeps what was approved. */
export async function approveRules(input: InputOf<typeof listRules.input>): Promise<void> {
  const caller = { ...findAsker(), archive: openArchiveFrom(process.cwd()) };
  const style = { ...stdoutStyle(), width: stdoutStyle().width - RAIL_WIDTH };
  const proposed = await listRules.run(input, caller);
  const remembered = formatRemembered(await chooseNotes(input, caller), style);
  if (remembered) print(remembered);
  if (proposed.rules.length === 0) say(listRules.text(proposed, style, input));
  for (const rule of proposed.rules) {
    log.step(`${indent(rule.text, "", style)}\n${formatEvidence(rule.evidence, style)}`, { output: process.stderr });
    const answer = await askAbout(rule);
    if (answer === "stop") return;
    if (answer === "skip") continue;
    const approved = { ...input, ...answer, ids: rule.id };
    say(applyRule.text(await applyRule.run(approved, caller), style, approved));
  }
}

async function askAbout(rule: Rule): Promise<{ text: string; to: Target } | "skip" | "stop"> {
  for (let wording = rule.text; ; ) {
    const choice = await select<Target | "skip" | "edit">({
      message: "Add this rule?",
      options: [
        { value: "skip", label: "Skip" },
        { value: "claude", label: "Add to CLAUDE.md" },
        { value: "memory", label: "Add to MEMORY.md" },
        { value: "edit", label: "Edit first" },
      ],
      output: process.stderr,
    });
    if (isCancel(choice)) return "stop";
    if (choice !== "edit") return choice === "skip" ? choice : { text: wording, to: choice };
    const edited = await text({
      message: "The rule",
      initialValue: wording,
      validate: (value) => faultOfRule(value ?? ""),
      output: process.stderr,
    });
    if (isCancel(edited)) return "stop";
    wording = edited;
  }
}
