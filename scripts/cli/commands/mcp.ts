import type { Command } from "commander";
import { serve } from "../../mcp/server.ts";
import { addExamples } from "../terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["mcp"])
    .addHelpText(
      "after",
      "\n`ccrecall install` registers it with Claude Code, and `--mcp-for codex` with\nanother agent.",
    )
    .action(serve);
}
