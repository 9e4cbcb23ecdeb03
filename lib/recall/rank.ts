import type { Corpus } from "../archive/corpus.ts";
import { FIRST_NOTE_TRAITS, PASSAGES_PER_SESSION, TRAIT_BITS, TRAITS } from "../archive/ids.ts";
import type { Postings } from "../archive/postings.ts";
import { hasSubject } from "./concepts.ts";
import type { Found } from "./find-concepts.ts";
import { type Eligibility, pickLeaders } from "./leaders.ts";
import { type CloseLook, rerank } from "./rerank.ts";
import { FAINT, STRENGTHS } from "./weights.ts";

// BM25's k1 and b, for whole sessions.
const SATURATION = 3;
const LENGTH_PENALTY = 0.75;
/** How many documents beyond those asked for get a close look. */
const SHORTLIST = 15;
/** A rare word stays rare even if its synonyms are common. */
const SYNONYMS_IN_RARITY = 0.15;
const PERCENT = 100;

/** A session, or a note that belongs to none. See `Corpus` for how both are numbered. */
export interface Candidate extends CloseLook {
  document: number;
}

export interface Ranking {
  candidates: Candidate[];
  /** How much each concept tells of a passage. */
  rarities: number[];
  /** The rarity of a word that stands in one passage alone, which grows with the history. */
  highestRarity: number;
}

export interface Preferences extends Eligibility {
  /** Narrows the passages of a document on the shortlist. */
  keep?(passages: number[]): number[];
  limit: number;
}

/** Each document's BM25 score, and that with a guess at the close look. */
interface Scores {
  whole: Float64Array;
  rough: Float64Array;
}

/** How much of one concept the documents have, in whole percent of a passage. */
interface Tally {
  /** Those that have any. */
  documents: number[];
  counts: Int32Array;
  inNotes: Int32Array;
}

/** Scores every document as a whole, then adds the best passages and the best entry of those that lead. */
export function rank(corpus: Corpus, concepts: Found[], preferences: Preferences): Ranking {
  const { keep, limit } = preferences;
  const whole = new Float64Array(corpus.documents);
  const rough = new Float64Array(corpus.documents);
  const tally: Tally = {
    documents: [],
    counts: new Int32Array(corpus.documents),
    inNotes: new Int32Array(corpus.documents),
  };
  const rarities = concepts.map((concept) => scoreDocuments(corpus, concept, { whole, rough }, tally));
  const leaders = pickLeaders(rough, preferences, SHORTLIST + limit);
  const isTelling = concepts.map(({ role }) => role !== "frame" || !hasSubject(concepts));
  const candidates = leaders.flatMap(({ document, boost }) => {
    const close = rerank(corpus.rowsOf(document), concepts, rarities, keep);
    return close.anywhere.some((strength, concept) => strength >= FAINT && isTelling[concept])
      ? [{ ...close, document, score: ((whole[document] as number) + close.score) * boost }]
      : [];
  });
  return {
    candidates: candidates.sort((a, b) => b.score - a.score || b.document - a.document),
    rarities,
    highestRarity: blend(rarityOf(1, corpus.size), rarityOf(1, corpus.passages)),
  };
}

/** Adds what the concept gives each document to the scores, and returns its rarity. It overwrites `tally`. */
function scoreDocuments(corpus: Corpus, { forms, weight }: Found, scores: Scores, tally: Tally): number {
  tally.documents.length = 0;
  tally.counts.fill(0);
  tally.inNotes.fill(0);
  let [documents, matches] = [0, 0];
  for (const form of forms) {
    const [before, share] = [tally.documents.length, form.isSynonyms ? SYNONYMS_IN_RARITY : 1];
    countMatches(form.postings, PERCENT * form.weight, corpus.lastSession, tally);
    documents += share * (tally.documents.length - before);
    matches += share * form.postings.length;
  }
  const amongSessions = weight * rarityOf(documents, corpus.size);
  const amongPassages = weight * rarityOf(matches, corpus.passages);
  const rarity = blend(amongSessions, amongPassages);
  addScores(scores, tally, corpus, amongSessions + 0.3 * amongPassages, rarity);
  return rarity;
}

// The next two loops see every match and every document. V8 optimises one in time only if it is a small function that
// calls nothing of ours and has no branch that is seldom taken, so ids are taken apart here.

function countMatches(postings: Postings, weight: number, lastSession: number, tally: Tally): void {
  const { documents, counts, inNotes } = tally;
  for (let index = 0, end = postings.length; index < end; index++) {
    const passage = postings[index] as number;
    const local = passage & (PASSAGES_PER_SESSION - 1);
    const asNote = lastSession + (local >> TRAIT_BITS);
    const document = (passage / PASSAGES_PER_SESSION) | 0 || asNote;
    const traits = local & (TRAITS - 1);
    const value = (1 + weight * (STRENGTHS[traits] as number)) | 0;
    const count = counts[document] as number;
    if (count === 0) documents.push(document);
    counts[document] = count + value;
    const inNote = inNotes[document] as number;
    inNotes[document] = traits >= FIRST_NOTE_TRAITS ? value : inNote;
  }
}

function addScores({ whole, rough }: Scores, tally: Tally, corpus: Corpus, most: number, rarity: number): void {
  const { documents, counts, inNotes } = tally;
  const { lengths } = corpus;
  const base = PERCENT * SATURATION * (1 - LENGTH_PENALTY);
  const slope = (PERCENT * SATURATION * LENGTH_PENALTY) / corpus.averageLength;
  const unit = rarity / (2 * PERCENT);
  for (let index = 0, end = documents.length; index < end; index++) {
    const document = documents[index] as number;
    const count = counts[document] as number;
    const score = (most * count) / (count + base + slope * (lengths[document] as number));
    const guess = Math.min(count, PERCENT) + 2 * (inNotes[document] as number);
    whole[document] = (whole[document] as number) + score;
    rough[document] = (rough[document] as number) + score + unit * guess;
  }
}

function blend(amongSessions: number, amongPassages: number): number {
  return 0.4 * amongSessions + 0.45 * amongPassages;
}

function rarityOf(having: number, all: number): number {
  return Math.log(1 + (Math.max(0, all - having) + 1.5) / (having + 0.5));
}
