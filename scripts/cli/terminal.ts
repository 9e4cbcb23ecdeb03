import { fstatSync, writeSync } from "node:fs";
import type { Command } from "commander";
import { hasCode } from "../../lib/system/errors.ts";
import { PLAIN, type Style, terminalStyle } from "../../lib/text/style.ts";

const WIDEST = 120;

export function stdoutStyle(): Style {
  return isTerminal()
    ? terminalStyle(Math.min(process.stdout.columns || 80, WIDEST), process.stdout.hasColors())
    : PLAIN;
}

export function print(text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      // A reader such as `head` may stop listening early, which is no failure. A slow one is waited for.
      if (hasCode(error, "EPIPE")) return;
      if (!hasCode(error, "EAGAIN")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, isTerminal() ? 2 : 0));
}

export function addExamples(command: Command, examples: string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  ccrecall ${example}`).join("\n")}`);
}

// Touching `process.stdout` loads Node's streams and sockets, which takes a tenth of a search's time.
function isTerminal(): boolean {
  return fstatSync(1).isCharacterDevice() && process.stdout.isTTY;
}
