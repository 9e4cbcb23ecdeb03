import type { Command } from "commander";

/**
 * What may stand in place of the last word, which may be empty. Nothing where the word is free text or a path, so that
 * the shell offers files.
 */
export function complete(program: Command, words: string[]): string[] {
  const before = words.slice(0, -1);
  const begun = words.at(-1) ?? "";
  const command = before.reduce((parent, word) => parent.commands.find((c) => c.name() === word) ?? parent, program);
  return listCandidates(command, before, begun).filter((candidate) => candidate.startsWith(begun));
}

function listCandidates(command: Command, before: string[], begun: string): readonly string[] {
  const help = command.createHelp();
  const options = help.visibleOptions(command);
  const awaitingValue = options.find(({ long, required }) => required && long === before.at(-1));
  if (awaitingValue) return awaitingValue.argChoices ?? [];
  if (begun.startsWith("-")) return options.flatMap(({ long }) => long ?? []);
  if (before.length > 0 && before.at(-1) !== command.name()) return [];
  return [
    ...help.visibleCommands(command).map((subcommand) => subcommand.name()),
    ...(command.registeredArguments[0]?.argChoices ?? []),
  ];
}
