import * as z from "zod/mini";
import { readText } from "../system/files.ts";
import { readJsonLines } from "../system/json-file.ts";
import { replaceFile } from "../system/replace-file.ts";

/** A question with no sessions is about work that never happened. */
const question = z.object({
  question: z.string(),
  tier: z._default(z.string(), "questions"),
  sessions: z.array(z.string()),
  /** Text from a right session, any one of which gives the answer. */
  evidence: z.optional(z.array(z.string())),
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

/** The user may have added lines of their own, the last without a newline. */
export function addQuestions(path: string, questions: Question[]): void {
  const lines = [readText(path)?.trimEnd(), ...questions.map((each) => JSON.stringify(each))].filter(Boolean);
  replaceFile(path, `${lines.join("\n")}\n`);
}
