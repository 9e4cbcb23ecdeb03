import type { Archive } from "../archive/archive.ts";
import { type Corpus, loadCorpus } from "../archive/corpus.ts";
import type { Scope } from "../archive/scope.ts";
import { best, groupBy, sum } from "../system/collections.ts";
import { type Answer, type AnswerOptions, findAnswers, type Result } from "./answers.ts";
import { hasSubject } from "./concepts.ts";
import type { Confidence } from "./confidence.ts";
import { addExcerpts } from "./excerpts/choose.ts";
import { describePiece, type Hit } from "./hit.ts";
import { leadWithLatest } from "./latest.ts";
import { listWork } from "./list-work.ts";
import { wantedText } from "./query.ts";
import { type Question, readQuestion } from "./question.ts";
import { findRememberedHits, type NoteLoader } from "./remembered-hits.ts";
import { byScore } from "./scores.ts";
import { leadWithThread } from "./thread-hit.ts";

export interface Findings extends Confidence {
  hits: Hit[];
}

export interface SearchOptions extends AnswerOptions {
  /** For a question that names only a time or a place, if that is to differ. */
  listLimit?: number;
  /** The notes that the asker may be given. Those on the topic come first. */
  remembered?: NoteLoader;
  /** For a caller that searches several times, so that the index is read once. */
  corpus?: Corpus;
}

/**
 * The sessions and notes that best answer a question, one hit each, with the excerpts that are worth quoting. The
 * question may come in several wordings. The hook, the command line and MCP all call this.
 */
export async function search(
  archive: Archive,
  wordings: [string, ...string[]],
  options: SearchOptions,
): Promise<Findings> {
  const questions = await Promise.all(wordings.map((text) => readQuestion(archive, text, options.scope)));
  const question = questions[0] as Question;
  if (questions.every(namesOnlyTimeOrPlace)) {
    const { scope, limit, listLimit = limit, isLeftOut } = options;
    const hits = listWork(archive, narrow(scope, question), listLimit, (row) => isLeftOut?.(row, true) ?? false);
    if (hits.length > 0 || question.time) return { confident: hits.length > 0, isClear: false, missing: [], hits };
  }

  const corpus = options.corpus ?? loadCorpus(archive);
  const results = questions.map((each) => findAnswersOrNearest(archive, corpus, each, options));
  const { confident, isClear, missing } = results.find(({ confident }) => confident) ?? (results[0] as Result);
  const merged = mergeAnswers(results.flatMap(({ answers }) => answers));
  const answers = confident ? leadWithLatest(merged, question) : merged;
  const piecesByHit = new Map(
    answers.map(({ bestPiece, pieces, findMatches, score, isEarlier: earlier = false }) => {
      const hit: Hit = { ...describePiece(archive, bestPiece, findMatches), earlier, score };
      return [hit, pieces];
    }),
  );
  const found = leadWithThread(archive, [...piecesByHit.keys()], question);
  const remembered = options.remembered ? await findRememberedHits(options.remembered, questions) : [];
  const notes = remembered.map((hit) => ({ ...hit, score: found[0]?.score ?? 1 }));
  const hits = [...notes, ...found].slice(0, options.limit);
  if (notes.length === 0 || confident) return { confident, isClear, missing, hits: addExcerpts(hits, piecesByHit) };
  // The notes answer alone, so the sessions that only come near are not quoted.
  const unquoted = hits.map((hit) => (notes.some((note) => note === hit) ? hit : { ...hit, excerpts: [] }));
  return { confident: true, isClear, missing: [], hits: unquoted };
}

function namesOnlyTimeOrPlace({ clauses, time, place, subject }: Question): boolean {
  return clauses.every(({ need }) => need === "may") && Boolean(time || place) && !hasSubject(subject);
}

function narrow(scope: Scope, { time, place }: Question): Scope {
  const from = Math.max(scope.from, time?.from ?? scope.from);
  const to = Math.min(scope.to, time?.to ?? scope.to);
  return { ...scope, from, to, projects: scope.projects ?? place?.projects, branch: place?.branch };
}

/** A phrase within a question may be misremembered. If no session has it, the other words still lead to the nearest. */
function findAnswersOrNearest(archive: Archive, corpus: Corpus, question: Question, options: AnswerOptions): Result {
  const result = findAnswers(archive, corpus, question, options);
  const phrases = question.clauses.filter(({ need, queryTerms }) => need === "must" && queryTerms[0]?.isPhrase);
  const clauses = question.clauses.filter((clause) => !phrases.includes(clause));
  if (result.answers.length > 0 || phrases.length === 0 || !clauses.some(({ need }) => need === "may")) return result;
  const { answers } = findAnswers(archive, corpus, { ...question, clauses }, options);
  return { ...result, answers, missing: phrases.map((phrase) => `"${wantedText([phrase])}"`) };
}

/** A session that several wordings find gains from each. */
function mergeAnswers(answers: Answer[]): Answer[] {
  return [...groupBy(answers, ({ document }) => document).values()]
    .map((alike) => ({
      ...(best(alike, ({ score }) => score) as Answer),
      score: sum(alike, ({ score }) => score),
      pieces: alike.flatMap(({ pieces }) => pieces),
    }))
    .sort(byScore);
}
