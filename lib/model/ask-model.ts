import type { Archive } from "../archive/archive.ts";
import { touchesProjects } from "../archive/hide.ts";
import { openForWriting } from "../archive/open-for-writing.ts";
import { getSession } from "../archive/sessions.ts";
import { type Config, loadConfig } from "../config.ts";
import { findHiddenFrom } from "../privacy/lists.ts";
import { labelOfAgent } from "../sources/agents.ts";
import { unique } from "../system/collections.ts";
import { type Model, openModel } from "./model.ts";
import type { Question } from "./question.ts";

type OneQuestion<Reply> = Pick<Question<Reply>, "purpose" | "instructions" | "material" | "reply">;

/** The model, for a command that the user ran with a flag such as `--llm`. */
export interface RequestedModel extends Pick<Model, "accepts"> {
  /** The whole archive, with no project hidden. */
  archive: Archive;
  language: string;
  /** If there is no reply, this throws an error that says why. */
  ask<Reply>(question: OneQuestion<Reply>): Promise<Reply>;
  /** Explains why these sessions may not be sent to the model. */
  explainRefusal(sessions: number[]): string;
}

export async function withModel<Result>(work: (model: RequestedModel) => Promise<Result>): Promise<Result> {
  const config = loadConfig();
  const archive = openForWriting();
  try {
    const model = openModel(archive, config, "foreground");
    return await work({
      archive,
      language: config.summaryLanguage,
      accepts: model.accepts,
      ask: (question) => askOnce(model, question),
      explainRefusal: (sessions) => unique(sessions.map((id) => explainRefusal(archive, config, id))).join("; "),
    });
  } finally {
    archive.close();
  }
}

async function askOnce<Reply>(model: Model, question: OneQuestion<Reply>): Promise<Reply> {
  let answer: Reply | undefined;
  await model.ask({
    ...question,
    allowance: "requested",
    jobs: [],
    use(reply) {
      answer = reply;
      return [];
    },
  });
  if (answer === undefined) throw new Error(model.failure?.message ?? "the model gave no usable answer");
  return answer;
}

function explainRefusal(archive: Archive, { summaryBackend }: Config, session: number): string {
  const { machine, agent } = getSession(archive, session);
  // A session with no agent is known only from a day file.
  if (machine || !agent) return "sessions of another machine are not sent to the model";
  if (touchesProjects(archive, session, findHiddenFrom(archive, "otherProjects")))
    return "sessions of an excluded or private project are not sent to the model";
  const otherAgent = summaryBackend === "claude" && labelOfAgent(agent);
  return otherAgent
    ? `${otherAgent} sessions are not sent to Claude (the setting summaryBackend chooses another model)`
    : "sessions that ran under another provider than summaries use are not sent to the model";
}
