import { basename } from "node:path";
import type { Archive } from "../../archive/archive.ts";
import { type Field, fieldOfPassage, NO_SESSION, rowOfPassage, sessionOfRow } from "../../archive/ids.ts";
import { keepQuestions, listActiveSessions, listDialogue, listEntriesHolding } from "../../archive/look-ups.ts";
import { findPostings, listPassages } from "../../archive/postings.ts";
import type { Scope } from "../../archive/scope.ts";
import { getSession } from "../../archive/sessions.ts";
import { listThreads } from "../../archive/threads.ts";
import { requiredTerms } from "../../recall/concepts.ts";
import { type Citation, citeEvent } from "../../sessions/citation.ts";
import { groupBy } from "../../system/collections.ts";
import { toIso } from "../../system/time.ts";
import { termsOfText } from "../../text/terms-of-text.ts";
import {
  type Choice,
  PROMPT_CUES,
  REPLY_CUES,
  readChoices,
  readListed,
  readSummaryChoices,
  SUMMARY_CUES,
} from "./choices.ts";

export type Decision = Choice & Citation;

/** The latest first, each holding all the words. */
export function findDecisions(archive: Archive, words: string, scope: Scope, limit: number): Decision[] {
  const terms = requiredTerms(words);
  const isWanted = ({ decision, question }: Choice): boolean =>
    terms.every((term) => termsOfText(`${question ?? ""} ${decision}`).includes(term));
  let found = keepLatest([...readThreads(archive, scope), ...readEntries(archive, scope)].filter(isWanted), limit);

  for (const [session, until, rows] of listCandidates(archive, terms, scope)) {
    if (found.length === limit && Date.parse(found.at(-1)?.time ?? "") >= until) break;
    const made = listDialogue(archive, session, scope, rows).flatMap((event, index, dialogue) =>
      readChoices(event, dialogue[index - 1]?.id === event.id - 1 ? dialogue[index - 1] : undefined)
        .filter(isWanted)
        .map((choice) => ({ ...choice, ...citeEvent(archive, event) })),
    );
    if (made.length > 0) found = keepLatest([...found, ...made], limit);
  }
  return found;
}

/** The sessions to read, the latest first; with words, also the rows that may be a decision that holds them. */
function listCandidates(archive: Archive, terms: string[], scope: Scope): [number, number, number[]?][] {
  const sessions = listActiveSessions(archive, scope);
  if (terms.length === 0) return sessions;
  const passages = listPassages(findPostings(archive, terms));
  const rowsOf = (ids: number[], fields: Field[]): number[] =>
    ids.filter((id) => fields.includes(fieldOfPassage(id))).map(rowOfPassage);
  const beforePrompts = rowsOf(passages, ["prompt"]).map((row) => row - 1);
  const questions = keepQuestions(archive, [...rowsOf(passages, ["tool"]), ...beforePrompts]);
  const withCue = (cue: string): number[] => listPassages(findPostings(archive, [...terms, ...requiredTerms(cue)]));
  const statements = [
    ...rowsOf(REPLY_CUES.flatMap(withCue), ["prompt", "reply"]),
    ...rowsOf(PROMPT_CUES.flatMap(withCue), ["prompt"]),
  ];
  const rows = groupBy([...questions.flatMap((row) => [row, row + 1]), ...statements], sessionOfRow);
  return sessions
    .filter(([session]) => rows.has(session))
    .map(([session, until]) => [session, until, rows.get(session)]);
}

/** A plan is repeated in the prompt that carries it out. */
function keepLatest(decisions: Decision[], limit: number): Decision[] {
  const latest = decisions.sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
  const alike = groupBy(latest, ({ project, question, decision }) => [project, question, decision].join("\n"));
  return [...alike.values()].flatMap((same) => same.slice(0, 1)).slice(0, limit);
}

function readThreads(archive: Archive, scope: Scope): Decision[] {
  return listThreads(archive, scope).flatMap(({ state, slug, projects, last }) =>
    readListed(state, "thread").map((choice) => ({
      ...choice,
      session: null,
      project: projects[0] ?? null,
      branch: null,
      time: toIso(last),
      message: null,
      pointer: `ccrecall threads ${slug}`,
    })),
  );
}

function readEntries(archive: Archive, scope: Scope): Decision[] {
  return listEntriesHolding(archive, SUMMARY_CUES, scope).flatMap(({ id, text, project, branch, from, file }) =>
    readSummaryChoices(text).map((choice) => ({
      ...choice,
      session: sessionOfRow(id) === NO_SESSION ? null : getSession(archive, sessionOfRow(id)).uid,
      project,
      branch,
      time: toIso(from),
      message: null,
      pointer: `ccrecall day ${basename(file, ".md")}`,
    })),
  );
}
