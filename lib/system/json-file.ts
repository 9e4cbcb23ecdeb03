import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import type * as z from "zod/mini";
import { UsageError } from "./errors.ts";
import { readText } from "./files.ts";
import { parseJson } from "./json.ts";

/** Reads a JSON file that people edit. A missing or blank file gives undefined, and a syntax error names its line. */
export function readJsonFile(path: string, dialect: "json" | "jsonc" = "json"): unknown {
  const text = readText(path)?.replace(/^\uFEFF/, "") ?? "";
  const errors: ParseError[] = [];
  if (!text.trim()) return undefined;
  const value: unknown = parse(text, errors, {
    disallowComments: dialect === "json",
    allowTrailingComma: dialect === "jsonc",
  });
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split("\n").length;
  throw new Error(`${path} is not valid JSON: ${printParseErrorCode(first.error)} on line ${line}. Correct that line.`);
}

export function readJsonLines<Row>(path: string, schema: z.ZodMiniType<Row>, example = "the others"): Row[] {
  const text = readText(path);
  if (text === undefined) throw new UsageError(`There is no file ${path}. Check its path.`);
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const row = schema.safeParse(parseJson(line.trim())).data;
    if (!row) throw new UsageError(`Line ${index + 1} of ${path} must look like ${example}.`);
    return [row];
  });
}
