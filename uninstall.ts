import type { Command } from "commander";
import { uninstall } from "./commands/setup/uninstall.ts";
import { addExamples } from "./scripts/cli/terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["uninstall", "uninstall --purge"])
    .option("--purge", "also delete the archive, the tasks and the log, but keep your notes in it")
    .option("-y, --yes", "ask nothing")
    .action(uninstall);
}
