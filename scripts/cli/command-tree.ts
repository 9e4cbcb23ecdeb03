import type { Command } from "commander";

/** The innermost command that the words begin with. */
export function findCommand(outer: Command, [first, ...rest]: string[]): Command {
  const inner = outer.commands.find((command) => command.name() === first);
  return inner ? findCommand(inner, rest) : outer;
}

/** What may follow a command's name, free text apart: its subcommands, and the choices of its first argument. */
export function listNextWords(command: Command): string[] {
  const subcommands = command.createHelp().visibleCommands(command);
  return [...subcommands.map((each) => each.name()), ...(command.registeredArguments[0]?.argChoices ?? [])];
}
