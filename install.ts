import type { Command } from "commander";
import { install } from "./commands/setup/install.ts";
import { type InstallOptions, isOnTerminal } from "./lib/setup/choices.ts";
import { addExamples } from "./scripts/cli/terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["install", "install --lang Korean --bucket-min 30 --yes"])
    .option("--bucket-min <n>", "minutes in a slot of the log, a divisor of 60")
    .option("--debounce-min <n>", "minutes between rounds of summaries")
    .option("--lang <language>", "the language of summaries")
    .option("--hook", "answer questions about earlier work in the prompt (the default)")
    .option("--no-hook", "leave out the hooks that answer prompts and repeated errors")
    .option("--schedule", "add the daily job to the system's scheduler (the default)")
    .option("--no-schedule", "leave the daily work to your next session")
    .option("--mcp", "register the MCP server with Claude Code (the default)")
    .option("--no-mcp", "do not register the MCP server with Claude Code")
    .option(
      "--mcp-for <agents>",
      "other agents that may read your history through MCP: such as codex,gemini, or all or none",
    )
    .option("--sync", "then log your history and show its latest day (the default in an interactive install)")
    .option("-y, --yes", "ask nothing")
    .action(async (given: InstallOptions) => {
      const mayAsk = !given.yes && isOnTerminal();
      const sync = given.sync ?? mayAsk;
      await install({ ...given, sync }, async (work) =>
        (await import("./scripts/cli/foreground.ts")).inForeground(work),
      );
      if (sync) await (await import("./scripts/cli/first-look.ts")).takeFirstLook(mayAsk);
    });
}
