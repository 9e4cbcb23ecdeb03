import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { readText } from "./files.ts";

/** A JSON file that people edit. Missing or blank gives undefined; a mistake is an error that names its line. */
export function readJsonFile(path: string): unknown {
  const text = readText(path)?.replace(/^\uFEFF/, "") ?? "";
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowEmptyContent: true, disallowComments: true });
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split("\n").length;
  throw new Error(`${path} is not valid JSON: ${printParseErrorCode(first.error)} on line ${line}. Correct that line.`);
}
