import * as z from "zod/mini";
import type { Field, Operation } from "../../lib/operations/operation.ts";
import { groupBy, unique } from "../../lib/system/collections.ts";
import { UsageError } from "../../lib/system/errors.ts";

/** Flags that spend the user's quota, or are only for a terminal. */
const WITHHELD = new Set(["llm", "deep", "summary", "csv"]);

/** The fields of all of a tool's operations. Where there are several, each one's words go by the name `query`. */
export function describeInput(kinds: Record<string, Operation>): Record<string, z.ZodMiniType> {
  const names = Object.keys(kinds);
  const isShared = names.length > 1;
  const fields = Object.entries(kinds).flatMap(([kind, operation]) =>
    listFields(operation, isShared).map((field) => ({ ...field, kind })),
  );
  const shape = [...groupBy(fields, ({ outer }) => outer)].map(([name, uses]) => {
    const [{ field }] = uses as [(typeof uses)[number]];
    const isCommon = uses.length === names.length && unique(uses.map((use) => use.field.help)).length === 1;
    const help =
      isCommon || name === "limit" ? field.help : uses.map((use) => `${use.kind}: ${use.field.help}`).join(". ");
    const schema = toSchema(field).check(z.describe(help.replace(/--(?=\w)/g, "")));
    return [name, field.required && !isShared ? schema : z.optional(schema)];
  });
  return {
    ...(isShared && { kind: z._default(z.enum(names), names[0] as string) }),
    ...Object.fromEntries(shape),
    page: z.optional(z.int().check(z.positive(), z.describe("of an answer that was cut"))),
  };
}

export function readInput(
  operation: Operation,
  given: Record<string, unknown>,
  isShared: boolean,
): Record<string, unknown> {
  const input = Object.fromEntries(Object.entries(operation.input).map(([name, { fallback }]) => [name, fallback]));
  for (const { name, outer, field } of listFields(operation, isShared)) {
    if (given[outer] !== undefined && given[outer] !== "") input[name] = given[outer];
    else if (field.required) throw new UsageError(`${outer} is needed: ${field.help}.`);
  }
  return input;
}

function listFields({ input }: Operation, isShared: boolean): { name: string; outer: string; field: Field<unknown> }[] {
  return Object.entries(input)
    .filter(([name]) => !WITHHELD.has(name))
    .map(([name, field]) => ({ name, field, outer: isShared && field.position === "words" ? "query" : name }));
}

function toSchema({ type, choices }: Field<unknown>): z.ZodMiniType {
  if (type === "flag") return z.boolean();
  if (type === "count") return z.int().check(z.nonnegative());
  return choices ? z.enum(choices) : z.string();
}
