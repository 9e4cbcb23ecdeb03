import type { Archive } from "../archive/archive.ts";
import { type Corpus, loadCorpus } from "../archive/corpus.ts";
import { isNotePassage, PASSAGES_PER_SESSION, rowOfPassage } from "../archive/ids.ts";
import { isEverything, type Scope } from "../archive/scope.ts";
import { groupBy } from "../system/collections.ts";
import { conceptsOfText, hasSubject } from "./concepts.ts";
import { judgeConfidence } from "./confidence.ts";
import { findTimeHint } from "./dates.ts";
import { createFavour, type Hints } from "./favour.ts";
import { findConcepts } from "./find-concepts.ts";
import { describeHit, type Hit } from "./hit.ts";
import { keepInScope } from "./in-scope.ts";
import { listWork } from "./list-work.ts";
import { findClause } from "./needles.ts";
import { findPlaceHint } from "./place-hint.ts";
import { type Clause, parseQuery, wantedText } from "./query.ts";
import { type Preferences, rank } from "./rank.ts";
import { leadWithThread, withoutStatusWords } from "./thread-hit.ts";

/** The name of a place says where the work was, not what it was. */
const PLACE_NAME_WEIGHT = 0.3;

/** Threads and daily summaries retell what sessions did, and the session is the better answer. */
const RETOLD = 0.6;

export interface Findings {
  /** False if the distinctive part of the question matches nothing. */
  confident: boolean;
  hits: Hit[];
  /** The question's words that the best hit lacks, the most telling first. */
  missing: string[];
}

export interface SearchOptions {
  scope: Scope;
  limit: number;
  /** For a question that names only a time or a place, if that is to differ. */
  listLimit?: number;
  currentProject?: number;
  /** Rows that the asker has in front of them already. */
  isLeftOut?(passageRow: number, isNote: boolean): boolean;
}

/** The sessions and notes that best answer a question, one hit each. The hook, the command line and MCP all call this. */
export async function search(archive: Archive, text: string, options: SearchOptions): Promise<Findings> {
  const { scope, limit, currentProject, isLeftOut } = options;
  const aboutStatus = withoutStatusWords(text);
  const clauses = parseQuery(aboutStatus ?? text);
  const isExact = clauses.some(({ need }) => need !== "may");
  // A date or a name in quotes is text to look for.
  const loose = wantedText(clauses.filter(({ need }) => need === "may"));
  const time = await findTimeHint(loose);
  const place = findPlaceHint(archive, time?.rest ?? loose);
  const hints: Hints = { time, place, currentProject };
  const strict = wantedText(clauses.filter(({ need }) => need === "must"));
  const subject = conceptsOfText(`${place?.rest ?? time?.rest ?? loose} ${strict}`);

  if (!isExact && (time || place) && !hasSubject(subject)) {
    const hits = listWork(
      archive,
      narrow(scope, hints),
      options.listLimit ?? limit,
      (row) => isLeftOut?.(row, true) ?? false,
    );
    if (hits.length > 0 || time) return { confident: hits.length > 0, hits, missing: [] };
  }

  const named = conceptsOfText(place?.name ?? "").map((concept) =>
    place?.isCertain ? { ...concept, weight: concept.weight * PLACE_NAME_WEIGHT, role: "frame" as const } : concept,
  );
  const concepts = findConcepts(archive, [...subject, ...named]);
  const seesAll = isEverything(scope) && !archive.isPartial;
  const corpus = loadCorpus(archive);
  const keep = (passages: number[]): number[] => {
    const unseen = isLeftOut ? passages.filter((id) => !isLeftOut(rowOfPassage(id), isNotePassage(id))) : passages;
    return seesAll || unseen.length === 0 ? unseen : keepInScope(archive, unseen, scope);
  };
  const ranking = rank(corpus, concepts, {
    favour: createFavour(corpus, hints),
    admits: createAdmission(archive, corpus, clauses, scope),
    keep: isLeftOut || !seesAll ? keep : undefined,
    limit,
  });
  const { candidates, rarities } = ranking;
  const weights = new Map(
    concepts.flatMap(({ forms }, index) =>
      forms.flatMap(({ terms }) => terms.map((term) => [term, rarities[index] ?? 0] as const)),
    ),
  );
  const sessionsAndNotes = groupBy(candidates, ({ passages: [id = 0] }) => id < PASSAGES_PER_SESSION);
  const shown = [...sessionsAndNotes.values()].flatMap((alike) => alike.slice(0, limit));
  const hits = shown
    .flatMap(({ passages, score }) => {
      const hit = describeHit(archive, passages, weights);
      return hit ? [{ ...hit, score: hit.kind === "thread" || hit.kind === "day" ? score * RETOLD : score }] : [];
    })
    .sort((a, b) => b.score - a.score);
  const terms = subject.filter(({ role }) => role !== "joined").flatMap(({ forms }) => forms[0]?.terms ?? []);
  return {
    ...judgeConfidence(concepts, ranking),
    hits: leadWithThread(archive, hits, terms, aboutStatus !== undefined).slice(0, limit),
  };
}

function narrow(scope: Scope, { time, place }: Hints): Scope {
  const from = Math.max(scope.from, time?.from ?? scope.from);
  const to = Math.min(scope.to, time?.to ?? scope.to);
  return { ...scope, from, to, projects: scope.projects ?? place?.projects, branch: place?.branch };
}

/** Returns a test of whether an owner is in scope, has what it must, and lacks what it must not; none if all are. */
function createAdmission(archive: Archive, corpus: Corpus, clauses: Clause[], scope: Scope): Preferences["admits"] {
  const ownersWith = (wanted: Clause["need"]): Set<number>[] =>
    clauses
      .filter(({ need }) => need === wanted)
      .flatMap((clause) => {
        const passages = findClause(archive, clause);
        return passages ? [new Set(passages.map((id) => corpus.ownerOfRow(rowOfPassage(id))))] : [];
      });
  const required = [
    ...ownersWith("must"),
    ...(isEverything(scope) && !archive.isPartial ? [] : [corpus.ownersIn(scope)]),
  ];
  const forbidden = ownersWith("not");
  if (required.length + forbidden.length === 0) return undefined;
  return (owner) => required.every((owners) => owners.has(owner)) && !forbidden.some((owners) => owners.has(owner));
}
