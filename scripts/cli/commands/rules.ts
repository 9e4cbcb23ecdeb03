import { isatty } from "node:tty";
import type { Command } from "commander";
import applyRule from "../../../lib/operations/apply-rule.ts";
import { defineFromOperation } from "../from-operation.ts";

/** Listing rules is an operation. This adds `apply`, and on a terminal the questions. */
export default function define(command: Command): void {
  defineFromOperation(command.command("apply").description("append rules that you approve"), applyRule);
  if (isatty(0) && isatty(1) && !process.argv.includes("--json")) {
    command.action(async () => (await import("../approve-rules.ts")).approveRules(command.opts()));
  }
}
