import * as z from "zod/mini";
import { parseJson } from "../sources/json.ts";
import { UsageError } from "../system/errors.ts";
import { readText } from "../system/files.ts";

/** A question with no sessions is about work that never happened. */
const question = z.object({
  question: z.string(),
  tier: z._default(z.string(), "questions"),
  sessions: z.array(z.string()),
});
const gatePrompt = z.object({ prompt: z.string(), recall: z.boolean() });

export type Question = z.infer<typeof question>;
export type GatePrompt = z.infer<typeof gatePrompt>;

/** A file may hold questions for search, prompts for the gate, or both. */
export function readCases(path: string): (Question | GatePrompt)[] {
  return readJsonLines(
    path,
    z.union([question, gatePrompt]),
    '{"question":"…","sessions":["ID"]} or {"prompt":"…","recall":true}',
  );
}

export function readJsonLines<Row>(path: string, schema: z.ZodMiniType<Row>, example = "the others"): Row[] {
  const text = readText(path);
  if (text === undefined) throw new UsageError(`There is no file ${path}.`);
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const row = schema.safeParse(parseJson(line.trim())).data;
    if (!row) throw new UsageError(`Line ${index + 1} of ${path} must look like ${example}.`);
    return [row];
  });
}
