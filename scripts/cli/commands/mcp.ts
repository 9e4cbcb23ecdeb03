import type { Command } from "commander";
import { serve } from "../../mcp/server.ts";
import { addExamples } from "../terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["mcp"]).action(serve);
}
