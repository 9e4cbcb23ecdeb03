import type { Archive } from "../../archive/archive.ts";
import { listOtherCommits } from "../../archive/commits.ts";
import type { StoredEvent } from "../../archive/events.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import { listPromptsAndCommits } from "../../archive/look-ups.ts";
import { getPlace } from "../../archive/projects.ts";
import { MINUTE } from "../../system/time.ts";
import { termsOfText } from "../../text/terms-of-text.ts";
import type { Choice } from "./choices.ts";

const RECONSIDERED_WITHIN = 120 * MINUTE;
/** How much of a prompt counts. A pasted plan or log holds almost any word. */
const OPENING_LENGTH = 400;
/** The share of an answer's words that a later text must hold to be about it. */
const SAME_SUBJECT = 0.5;

/**
 * Whether the user or a commit came back to the subject of an answer soon after it. Only a reader could tell whether
 * that confirmed the answer or took it back.
 */
export function isAnswerInDoubt(archive: Archive, answer: StoredEvent, { decision }: Choice): boolean {
  const period = { from: answer.time + 1, to: answer.time + RECONSIDERED_WITHIN };
  const { label } = getPlace(archive, answer.place);
  const said = listPromptsAndCommits(archive, sessionOfRow(answer.id))
    .filter(({ time }) => period.from <= time && time < period.to)
    .map(({ text }) => text.slice(0, OPENING_LENGTH));
  const committed = listOtherCommits(archive, period).flatMap(({ project, subject }) =>
    project === label ? subject : [],
  );
  const terms = termsOfText(decision);
  return [...said, ...committed].some((text) => {
    const later = new Set(termsOfText(text));
    return terms.length > 0 && terms.filter((term) => later.has(term)).length >= terms.length * SAME_SUBJECT;
  });
}
