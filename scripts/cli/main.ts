import { CommanderError } from "commander";
import { hasCode, messageOf, UsageError } from "../../lib/system/errors.ts";
import { buildProgram } from "./program.ts";
import { print, sayAside } from "./terminal.ts";

main(process.argv.slice(2)).catch((error) => {
  sayAside(`ccrecall: ${messageOf(error)}${adviseOn(error)}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});

async function main(args: string[]): Promise<void> {
  const [first = "help", ...rest] = args;
  if (first === "--complete") return printCompletions(rest);
  const words = first === "help" ? [...rest, "--help"] : args;
  const program = await buildProgram(words);
  try {
    await program.parseAsync(words, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    // Commander also throws when it has printed the help or the version.
    if (error.exitCode === 0) return;
    throw new UsageError((await import("./misuse.ts")).explainMisuse(error, program));
  }
}

async function printCompletions(words: string[]): Promise<void> {
  for (const word of await (await import("./complete.ts")).complete(words)) print(word);
}

/** Our own errors say what to do next. The system's do not. */
function adviseOn(error: unknown): string {
  if (hasCode(error, "ENOSPC")) return "\nFree some room on the disk, then run it again.";
  return error instanceof Error && "path" in error ? "\nCheck that path and its permissions, then run it again." : "";
}
