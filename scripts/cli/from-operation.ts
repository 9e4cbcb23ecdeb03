import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import type { Field, Operation } from "../../lib/operations/operation.ts";
import { perform } from "../../workers/perform.ts";
import { addExamples, print, printJson, stdoutStyle } from "./terminal.ts";

export function defineFromOperation(command: Command, operation: Operation): void {
  const fields = Object.entries(operation.input);
  const positional = fields.filter(([, field]) => field.position);
  for (const [, field] of positional) command.addArgument(toArgument(field));
  for (const [name, field] of fields) if (!field.position) command.addOption(toOption(name, field));
  addExamples(command.option("--json", "print JSON"), operation.examples);

  command.action(async () => {
    const { json, ...input } = command.opts();
    positional.forEach(([name], index) => {
      input[name] = [command.processedArgs[index]].flat().join(" ") || undefined;
    });
    for (const [name, field] of fields) input[name] ??= field.required ? "" : field.fallback;
    const result = await perform(operation, input, { cwd: process.cwd(), session: process.env.CLAUDE_CODE_SESSION_ID });
    if (json) printJson(result);
    else print(operation.text(result, stdoutStyle(), input));
  });
}

export function addSubcommand(outer: Command, name: string, summary: string, operation: Operation): Command {
  const command = outer.command(name).description(summary);
  defineFromOperation(command, operation);
  // Commander gives an option that both commands have to the outer one.
  return command.hook("preAction", () => {
    for (const [option, value] of Object.entries(outer.opts())) command.setOptionValue(option, value);
  });
}

function toArgument({ placeholder, help, position, required, choices }: Field<unknown>): Argument {
  const name = position === "words" ? `${placeholder}...` : placeholder;
  const argument = new Argument(required ? `<${name}>` : `[${name}]`, help);
  return choices ? argument.choices(choices) : argument;
}

function toOption(name: string, { type, placeholder, help, choices, fallback }: Field<unknown>): Option {
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  if (type === "flag") return new Option(flag, help);
  const option = new Option(`${flag} <${placeholder}>`, help).default(fallback);
  if (choices) option.choices(choices);
  return type === "count" ? option.argParser(parseCount) : option;
}

export function parseCount(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}
