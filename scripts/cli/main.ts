#!/usr/bin/env node
import { hasCode, messageOf, UsageError } from "../../lib/system/errors.ts";
import { buildProgram, isReported } from "./program.ts";

// A reader such as `head` may stop listening early, which is no failure.
process.stdout.on("error", (error) => process.exit(hasCode(error, "EPIPE") ? 0 : 1));

main().catch((error) => {
  if (isReported(error)) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  console.error(`ccrecall: ${messageOf(error)}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});

async function main(): Promise<void> {
  const args = process.argv.slice(2);
  const program = await buildProgram(args[0] === "help" ? args[1] : args[0]);
  if (args.length === 0) program.outputHelp();
  else await program.parseAsync(args, { from: "user" });
}
