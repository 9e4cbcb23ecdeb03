import { Command, CommanderError } from "commander";
import { OPERATIONS } from "../../lib/operations/table.ts";
import packageJson from "../../package.json" with { type: "json" };
import { COMMANDS, SUBCOMMANDS } from "./commands.ts";
import { defineFromOperation } from "./from-operation.ts";

/** Every command is listed, but only the one in use is loaded and given its options. */
export async function buildProgram(inUse: string | undefined, hasMoreWords: boolean): Promise<Command> {
  const program = new Command("ccrecall")
    .description("A work memory for Claude Code: a daily log of your sessions, and a way to ask it.")
    .version(packageJson.version)
    .exitOverride()
    .commandsGroup("Set up:")
    .helpCommand("help [command]", "show what a command takes")
    .showHelpAfterError("Add --help to see what it takes.")
    .addHelpText("after", "\nAdd --help to a command for its options and examples.");

  for (const [name, { group, summary, load }] of Object.entries(OPERATIONS)) {
    const command = program.command(name).description(summary).helpGroup(group);
    if (name !== inUse) continue;
    defineFromOperation(command, (await load()).default);
    // `rules` asks its questions also when it stands alone.
    if (hasMoreWords || name === "rules") (await SUBCOMMANDS[name]?.())?.default(command);
  }
  for (const [name, { group, summary, load }] of Object.entries(COMMANDS)) {
    const command = program
      .command(name, { hidden: !group })
      .description(summary)
      .helpGroup(group ?? "");
    if (name === inUse) (await load()).default(command);
  }
  return program;
}

/** Commander has already printed what it had to say. */
export function isReported(error: unknown): error is CommanderError {
  return error instanceof CommanderError;
}
