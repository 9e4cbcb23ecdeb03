import type { Archive } from "../archive/archive.ts";
import { getPlace } from "../archive/projects.ts";
import { abbreviateSession, findSession } from "../archive/sessions.ts";
import { answerPrompt } from "../hooks/answer-prompt.ts";
import { judgePrompt } from "../recall/gate.ts";
import type { Question } from "./questions.ts";

export interface InjectionOutcome {
  /** The prompt hook's injection names a right session. */
  injected: boolean;
  /** It also holds one of the question's pieces of evidence. Null if the question has none. */
  answered: boolean | null;
}

/** Sends the question to the prompt hook, as from a new session in the folder of the first right one. */
export async function tryInjection(
  archive: Archive,
  { question, sessions, evidence }: Question,
): Promise<InjectionOutcome> {
  const place = findSession(archive, sessions[0] ?? "")?.place;
  const verdict = judgePrompt(question);
  const answer =
    place && verdict.question
      ? await answerPrompt(verdict, { session: "", cwd: getPlace(archive, place).cwd })
      : undefined;
  const injection = answer?.injection ?? "";
  const injected = sessions.some((uid) => injection.includes(`ID ${abbreviateSession(archive, uid)}`));
  return {
    injected,
    answered: evidence?.length ? injected && evidence.some((each) => holdsEvidence(injection, each)) : null,
  };
}

/** Letter case, markdown's emphasis and runs of white space do not count. */
export function holdsEvidence(text: string, evidence: string): boolean {
  const fold = (each: string): string => each.toLowerCase().replace(/[`*]/g, "").replace(/\s+/g, " ");
  return fold(text).includes(fold(evidence));
}
