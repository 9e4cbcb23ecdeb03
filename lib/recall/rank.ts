import type { Corpus } from "../archive/corpus.ts";
import { hasSubject } from "./concepts.ts";
import type { Favour } from "./favour.ts";
import type { Found } from "./find-concepts.ts";
import { type CloseLook, lookClosely } from "./look-closely.ts";
import { byScore, keepBest, lowestOfBest } from "./scores.ts";
import { FAINT, FIRST_NOTE_VOICE, STRENGTHS } from "./weights.ts";

// BM25's k1 and b, for whole sessions.
const SATURATION = 3;
const LENGTH_PENALTY = 0.75;
/** How many owners beyond those asked for get a close look. */
const SHORTLIST = 15;
/** A rare word stays rare even if its synonyms are common. */
const SYNONYMS_IN_RARITY = 0.15;
const PERCENT = 100;

/** A session, or a note that belongs to none. See `Corpus` for how both are numbered. */
export interface Candidate extends CloseLook {
  owner: number;
}

export interface Ranking {
  candidates: Candidate[];
  /** How much each concept tells of a passage. */
  rarities: number[];
  /** The rarity of a word that stands in one passage alone, which grows with the history. */
  highestRarity: number;
}

export interface Preferences {
  favour: Favour;
  admits?(owner: number): boolean;
  /** Narrows the passages of an owner on the shortlist. */
  keep?(passages: number[]): number[];
  limit: number;
}

/** Each owner's BM25 score, and that with a guess at the close look. */
interface Scores {
  whole: Float64Array;
  rough: Float64Array;
}

/** How much of one concept the owners have, in whole percent of a passage. */
interface Tally {
  /** Those that have any. */
  owners: number[];
  counts: Int32Array;
  inNotes: Int32Array;
}

/** Scores every owner as a whole, then adds the best passages and the best entry of those that lead. */
export function rank(corpus: Corpus, concepts: Found[], { favour, admits, keep, limit }: Preferences): Ranking {
  const whole = new Float64Array(corpus.owners);
  const rough = new Float64Array(corpus.owners);
  const rarities = concepts.map((concept) => scoreOwners(corpus, concept, { whole, rough }));
  const admitted = admits ? rough.map((score, owner) => (score && admits(owner) ? score : 0)) : rough;
  const leaders = pickLeaders(admitted, favour, SHORTLIST + limit);
  const isTelling = concepts.map(({ role }) => role !== "frame" || !hasSubject(concepts));
  const candidates = leaders.flatMap((owner) => {
    const close = lookClosely(corpus.rowsOf(owner), concepts, rarities, keep);
    return close.anywhere.some((strength, concept) => strength >= FAINT && isTelling[concept])
      ? [{ ...close, owner, score: ((whole[owner] as number) + close.score) * favour.of(owner) }]
      : [];
  });
  return {
    candidates: candidates.sort((a, b) => b.score - a.score || b.owner - a.owner),
    rarities,
    highestRarity: blend(rarityOf(1, corpus.size), rarityOf(1, corpus.passages)),
  };
}

/** Adds what the concept gives each owner to the scores, and returns its rarity. */
function scoreOwners(corpus: Corpus, { forms, weight }: Found, scores: Scores): number {
  const tally: Tally = { owners: [], counts: new Int32Array(corpus.owners), inNotes: new Int32Array(corpus.owners) };
  let [owners, matches] = [0, 0];
  for (const form of forms) {
    const [before, share] = [tally.owners.length, form.isSynonyms ? SYNONYMS_IN_RARITY : 1];
    countMatches(form.sessions, form.locals, PERCENT * form.weight, corpus.lastSession, tally);
    owners += share * (tally.owners.length - before);
    matches += share * form.locals.length;
  }
  const amongSessions = weight * rarityOf(owners, corpus.size);
  const amongPassages = weight * rarityOf(matches, corpus.passages);
  const rarity = blend(amongSessions, amongPassages);
  addScores(scores, tally, corpus, amongSessions + 0.3 * amongPassages, rarity);
  return rarity;
}

// The next two loops see every match and every owner. V8 optimises one in time only if it is a small function that
// calls nothing of ours, so ids are taken apart here.

function countMatches(sessions: number[], locals: number[], weight: number, lastSession: number, tally: Tally): void {
  const { owners, counts, inNotes } = tally;
  for (let index = 0, end = locals.length; index < end; index++) {
    const local = locals[index] as number;
    const asNote = lastSession + (local >> 8);
    const owner = sessions[index] || asNote;
    const value = (1 + weight * (STRENGTHS[local & 255] as number)) | 0;
    const count = counts[owner] as number;
    if (count === 0) owners.push(owner);
    counts[owner] = count + value;
    if (((local >> 4) & 15) >= FIRST_NOTE_VOICE) inNotes[owner] = value;
  }
}

function addScores({ whole, rough }: Scores, tally: Tally, corpus: Corpus, most: number, rarity: number): void {
  const { owners, counts, inNotes } = tally;
  const { lengths } = corpus;
  const base = PERCENT * SATURATION * (1 - LENGTH_PENALTY);
  const slope = (PERCENT * SATURATION * LENGTH_PENALTY) / corpus.averageLength;
  const unit = rarity / (2 * PERCENT);
  for (let index = 0, end = owners.length; index < end; index++) {
    const owner = owners[index] as number;
    const count = counts[owner] as number;
    const score = (most * count) / (count + base + slope * (lengths[owner] as number));
    const guess = Math.min(count, PERCENT) + 2 * (inNotes[owner] as number);
    whole[owner] = (whole[owner] as number) + score;
    rough[owner] = (rough[owner] as number) + score + unit * guess;
  }
}

function blend(amongSessions: number, amongPassages: number): number {
  return 0.4 * amongSessions + 0.45 * amongPassages;
}

function rarityOf(having: number, all: number): number {
  return Math.log(1 + (Math.max(0, all - having) + 1.5) / (having + 0.5));
}

function pickLeaders(rough: Float64Array, favour: Favour, count: number): number[] {
  const floor = Math.max(Number.MIN_VALUE, lowestOfBest(rough, count) / favour.most);
  const contenders: { owner: number; score: number }[] = [];
  for (let owner = rough.length - 1; owner >= 0; owner--) {
    const score = rough[owner] as number;
    if (score >= floor) contenders.push({ owner, score: score * favour.of(owner) });
  }
  return keepBest(contenders, count)
    .sort(byScore)
    .slice(0, count)
    .map(({ owner }) => owner);
}
