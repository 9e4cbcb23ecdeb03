import type { StoredEvent } from "../../archive/events.ts";
import { shorten } from "../../text/shorten.ts";

const QUOTE_LENGTH = 240;
/** An answer that only lets the agent go on, or asks something back, chooses nothing. */
const NO_CHOICE = /^(?:yes|ok|okay|sure|proceed|continue|go ahead|approved?|lgtm|looks (?:good|right))\b|\?$/i;
/** Nor does one about the next step or a wording choose a way of doing things. */
const PASSING_QUESTION = /commit message|\bproceed\b/i;

export interface Choice {
  decision: string;
  over: string | null;
  why: string | null;
  /** What the agent had asked, if this is the answer. */
  question: string | null;
  from: "user" | "answer" | "plan" | "agent";
}

/** Questions and answers come one to a line. If one of them has several, nobody can tell which answers which. */
export function readAnswers(asked: StoredEvent, answered: StoredEvent): Choice[] {
  const [questions, answers] = [asked.text.split("\n"), answered.text.split("\n")];
  if (questions.length > 1 && questions.length !== answers.length) return [];
  return questions.flatMap((question, index) => {
    const line = questions.length > 1 ? (answers[index] ?? "") : answered.text;
    const answer = line.replace(/^\d+\. /, "").replace(" (Recommended)", "");
    if (NO_CHOICE.test(answer) || PASSING_QUESTION.test(question)) return [];
    return [describeChoice(answer, "answer", shorten(question.replace(/^question: /, ""), QUOTE_LENGTH))];
  });
}

/** An accepted plan goes by its title. */
export function readPlan({ text }: StoredEvent): Choice[] {
  const title = text.match(/^# +(?:Plan: *)?(.+)/m)?.[1];
  return title ? [describeChoice(title, "plan", null)] : [];
}

function describeChoice(words: string, from: Choice["from"], question: string | null): Choice {
  return { decision: shorten(words, QUOTE_LENGTH), over: null, why: null, question, from };
}
