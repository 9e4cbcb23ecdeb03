import { messageOf, UsageError } from "../../lib/system/errors.ts";
import { buildProgram, isReported } from "./program.ts";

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
  if (args[0] === "--complete") return printCompletions(args.slice(1));
  const program = await buildProgram(args[0] === "help" ? args[1] : args[0], args.length > 1);
  if (args.length === 0) program.outputHelp();
  else await program.parseAsync(args, { from: "user" });
}

async function printCompletions(words: string[]): Promise<void> {
  const { complete } = await import("./complete.ts");
  for (const word of complete(await buildProgram(words[0], true), words)) console.log(word);
}
