import type { Findings } from "../../lib/events/findings.ts";
import { namesUnknownHash } from "../../lib/model/reply.ts";
import { checkFindings } from "./check-findings.ts";
import type { ShownEntry } from "./material.ts";
import { findMisplaced } from "./misplaced.ts";
import type { Answer } from "./prompt.ts";

export interface CheckedAnswer {
  headline: string;
  tags: string[];
  findings: Findings;
}

/** For each entry, the parts of its answer that pass the checks, or undefined if no answer fits it. */
export function checkAnswers(shown: ShownEntry[], answers: Answer[]): (CheckedAnswer | undefined)[] {
  const own = shown.map((_, index) => answers.find(({ n }) => n === index + 1));
  // If one answer is left over while an entry has none, the model has misnumbered its answers.
  const isMisnumbered = own.includes(undefined) && answers.some((answer) => !own.includes(answer));
  const misplaced = findMisplaced(
    shown,
    own.map((answer) => answer?.summary ?? ""),
  );
  const sound = shown.map((entry, index) => {
    const answer = own[index];
    const fits = answer?.summary && !inventsHash(answer.summary, entry, shown) && !misplaced[index];
    return fits && !isMisnumbered ? dropInventions(answer, entry, shown) : undefined;
  });
  const findings = checkFindings(shown, sound);
  return sound.map(
    (answer, index) => answer && { headline: answer.summary, tags: answer.tags, findings: findings[index] as Findings },
  );
}

function dropInventions(answer: Answer, entry: ShownEntry, shown: ShownEntry[]): Answer {
  const keep = <Item>(items: Item[]): Item[] =>
    items.filter((item) => !inventsHash(JSON.stringify(item), entry, shown));
  const { tags, decisions, rules, open, errors } = answer;
  return {
    ...answer,
    tags: keep(tags),
    decisions: keep(decisions),
    rules: keep(rules),
    open: keep(open),
    errors: keep(errors),
  };
}

function inventsHash(text: string, entry: ShownEntry, shown: ShownEntry[]): boolean {
  const known = shown
    .filter(({ session }) => session === entry.session)
    .flatMap(({ text, messages }) => [text, ...[...messages.values()].map(({ ref }) => ref)])
    .join(" ");
  return namesUnknownHash(text, known);
}
