import type { Command } from "commander";
import { PLAIN, type Style, terminalStyle } from "../../lib/text/style.ts";

const WIDEST = 120;

export function stdoutStyle(): Style {
  const { isTTY, columns } = process.stdout;
  return isTTY ? terminalStyle(Math.min(columns || 80, WIDEST), process.stdout.hasColors()) : PLAIN;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, process.stdout.isTTY ? 2 : 0));
}

export function addExamples(command: Command, examples: string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  ccrecall ${example}`).join("\n")}`);
}
