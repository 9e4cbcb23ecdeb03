import { existsSync } from "node:fs";
import type { Command } from "commander";
import { openForReading } from "../../../lib/archive/archive.ts";
import { harvest, pickSessions, SESSIONS_PER_CALL } from "../../../lib/eval/harvest.ts";
import { readCases } from "../../../lib/eval/questions.ts";
import { askQuestions, formatScores, score } from "../../../lib/eval/score.ts";
import { openModel } from "../../../lib/model/model.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { paths } from "../../../lib/system/paths.ts";
import { countOf } from "../../../lib/text/shorten.ts";
import type { Context } from "../../../workers/context.ts";
import { inForeground } from "../foreground.ts";
import { parseCount } from "../from-operation.ts";
import { addExamples, print, printJson, stdoutStyle } from "../terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["eval --harvest", "eval my-questions.jsonl"])
    .argument("[files...]", "questions or gate prompts, one JSON object a line; by default the harvested ones")
    .option("--harvest", "first have the model write questions from your own sessions")
    .option("--limit <n>", "harvest from this many more sessions", parseCount, 24)
    .option("--json", "print JSON, with each question's outcome")
    .action(async (files: string[], options: { harvest?: boolean; limit: number; json?: boolean }) => {
      if (options.harvest) await inForeground((context) => harvestQuestions(context, options.limit));
      if (files.length === 0 && !existsSync(paths.questions)) {
        throw new UsageError("There are no questions yet. Name a file of them, or run `ccrecall eval --harvest`.");
      }
      const cases = (files.length > 0 ? files : [paths.questions]).flatMap(readCases);
      const outcomes = await askQuestions(
        openForReading(),
        cases.filter((each) => "question" in each),
      );
      const scores = score(
        outcomes,
        cases.filter((each) => "prompt" in each),
      );
      if (options.json) printJson(scores);
      else print(formatScores(scores, stdoutStyle()));
    });
}

async function harvestQuestions({ archive, config, mode }: Context, limit: number): Promise<void> {
  const model = openModel(archive, config, mode);
  const sessions = pickSessions(archive, model, limit);
  const calls = Math.ceil(sessions.length / SESSIONS_PER_CALL);
  console.error(`Writing questions on ${countOf(sessions.length, "session")}, in ${countOf(calls, "call")}.`);
  const written = await harvest(archive, model, sessions);
  console.error(`Added ${countOf(written, "question")} to ${paths.questions}.`);
  if (model.failure) throw new Error(`The model did not answer: ${model.failure.message}`);
}
