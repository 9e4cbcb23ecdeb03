import { fstatSync, writeSync } from "node:fs";
import type { Command } from "commander";
import { hasCode } from "../../lib/system/errors.ts";
import { dropInvisible } from "../../lib/text/invisible.ts";
import { indent } from "../../lib/text/layout.ts";
import { PLAIN, type Style, terminalStyle } from "../../lib/text/style.ts";

const WIDEST = 120;
const ERASE_LINE = "\r\x1b[K";

let status = "";

export function stdoutStyle(): Style {
  return isTerminal() ? styleOf(process.stdout) : PLAIN;
}

/** A result that is laid out already. */
export function print(text: string): void {
  showStatus("");
  const bytes = Buffer.from(`${dropInvisible(text)}\n`);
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

/** A result in sentences, folded to fit a terminal. */
export function say(text: string): void {
  print(indent(text, "", stdoutStyle()));
}

/** Prints a message to standard error, so that it stays out of the result. */
export function sayAside(text: string): void {
  showStatus("");
  console.error(indent(dropInvisible(text), "", process.stderr.isTTY ? styleOf(process.stderr) : PLAIN));
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, isTerminal() ? 2 : 0));
}

/** Shows one line on a terminal, until the next status or any other output replaces it. */
export function showStatus(line: string): void {
  if (line === status || !fstatSync(2).isCharacterDevice() || !process.stderr.isTTY) return;
  status = line;
  process.stderr.write(ERASE_LINE + dropInvisible(line));
}

export function addExamples(command: Command, examples: string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  ccrecall ${example}`).join("\n")}`);
}

function styleOf(stream: NodeJS.WriteStream): Style {
  return terminalStyle(Math.min(stream.columns || 80, WIDEST), stream.hasColors());
}

// Touching `process.stdout` loads Node's streams and sockets, which takes a tenth of a search's time.
function isTerminal(): boolean {
  return fstatSync(1).isCharacterDevice() && process.stdout.isTTY;
}
