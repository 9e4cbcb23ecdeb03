import { Command } from "commander";
import { messageOf } from "../../lib/system/errors.ts";

/** ` Did you mean …?`, or nothing if no name is close. Commander lends its matcher only by way of an unknown command. */
export function suggest(typed: string, names: readonly string[]): string {
  const matcher = new Command()
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  for (const name of names) matcher.command(name);
  try {
    matcher.parse(["--", typed], { from: "user" });
    return "";
  } catch (error) {
    const [, question] = messageOf(error).match(/\n\((Did you mean .*)\)$/) ?? [];
    return question ? ` ${question}` : "";
  }
}
