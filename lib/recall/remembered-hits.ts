import type { NoteFilter } from "../remembered/load-matching.ts";
import { startOfNote } from "../remembered/note-file.ts";
import type { Remembered } from "../remembered/remembered.ts";
import { toIso } from "../system/time.ts";
import { oneLine } from "../text/shorten.ts";
import { indexTermsOfText } from "../text/terms-of-text.ts";
import { type Concept, conceptsOfText, holdsForms } from "./concepts.ts";
import { measureCoverage, measureStrengths } from "./coverage.ts";
import { isTechnicalTerm } from "./everyday-words.ts";
import { type Hit, quoteSnippet } from "./hit.ts";
import type { Clause } from "./query.ts";
import type { Question } from "./question.ts";
import { cutSnippet } from "./snippet.ts";

const MAX_NOTES = 3;
const QUOTED_LENGTH = 1000;
/** A name or jargon says as much about the topic as this many everyday words. */
const TERM_WEIGHT = 2;
/** A note is on the topic if it has more than this share of the question, or the question more than this share of it. */
const ON_TOPIC = 0.5;

export type NoteLoader = (mayMatch: NoteFilter) => Promise<Remembered[]>;

/** The remembered notes that are on the topic of any wording: the closest first, then this repository's, then the latest. */
export async function findRememberedHits(load: NoteLoader, questions: Question[]): Promise<Hit[]> {
  const notes = await load((text) => questions.some((question) => sharesWords(text, question)));
  const forms = questions.flatMap(({ subject }) => subject.flatMap((concept) => concept.forms));
  const weights = new Map(forms.flatMap(({ terms }) => terms.map((term) => [term, 1])));
  return notes
    .map((note) => ({ note, share: Math.max(...questions.map((question) => measureOverlap(note, question))) }))
    .filter(({ share }) => share > ON_TOPIC)
    .sort((a, b) => b.share - a.share || Number(b.note.isHere) - Number(a.note.isHere))
    .slice(0, MAX_NOTES)
    .map(({ note }) =>
      quoteSnippet({
        kind: "remembered",
        session: null,
        id: null,
        agent: null,
        resume: null,
        branch: null,
        message: null,
        title: null,
        summary: null,
        project: note.label,
        time: toIso(startOfNote(note)),
        from: "remembered by the user",
        ...cutSnippet(oneLine(note.text), weights, QUOTED_LENGTH),
        file: `remembered/${note.id}.md`,
        excerpts: [],
      }),
    );
}

/** What any note on the topic does. Redaction only takes words away, so this can be asked before it. */
function sharesWords(text: string, { subject }: Question): boolean {
  const topical = subject.filter(isTopical);
  return measureStrengths(text, topical).filter(Boolean).length >= (topical.length === 1 ? 1 : 2);
}

/** From 0 to 1. */
function measureOverlap(note: Remembered, { subject, clauses, place, time, text }: Question): number {
  if (place?.isCertain && place.projects && !place.projects.includes(note.projectId ?? -1)) return 0;
  if (time && (startOfNote(note) < time.from || startOfNote(note) >= time.to)) return 0;
  const terms = new Set(indexTermsOfText(note.text));
  if (!clauses.every((clause) => meetsClause(terms, clause))) return 0;
  const topical = subject.filter(isTopical);
  const strengths = measureStrengths(note.text, topical);
  const ofQuestion = measureCoverage(strengths, topical.map(weigh));
  // One word in common is chance, unless it is all that was asked.
  if (strengths.filter(Boolean).length <= 1) return topical.length === 1 ? ofQuestion : 0;
  const noted = conceptsOfText(note.text).filter(isTopical);
  return Math.max(ofQuestion, measureCoverage(measureStrengths(text, noted), noted.map(weigh)));
}

function isTopical({ role }: Concept): boolean {
  return role === "name" || role === "subject";
}

function weigh(concept: Concept): number {
  return concept.weight * (isTechnicalTerm(concept) ? TERM_WEIGHT : 1);
}

function meetsClause(held: Set<string>, { need, queryTerms }: Clause): boolean {
  if (need === "may") return true;
  const lists = queryTerms.map(({ listTerms }) => listTerms());
  return lists.some((terms) => terms.length > 0 && holdsForms(held, terms)) === (need === "must");
}
