import type { Corpus } from "../archive/corpus.ts";
import { sum } from "../system/collections.ts";
import { hasSubject } from "./concepts.ts";
import type { Found } from "./find-concepts.ts";
import { type CloseLook, lookClosely } from "./look-closely.ts";
import { FAINT, FIRST_NOTE_VOICE, WEIGHT_BY_VOICE } from "./weights.ts";

// BM25's k1 and b, for whole sessions.
const SATURATION = 1.8;
const LENGTH_PENALTY = 0.75;
/** How many owners beyond those asked for get a close look. */
const SHORTLIST = 15;
const PERCENT = 100;

/** A session, or a note that belongs to none. See `Corpus` for how both are numbered. */
export interface Candidate extends CloseLook {
  owner: number;
}

export interface Ranking {
  candidates: Candidate[];
  /** How much each concept tells of a passage. */
  rarities: number[];
}

export interface Preferences {
  /** A factor on each owner's score; 0 rules it out. */
  favour(owner: number): number;
  /** Narrows the passages of an owner on the shortlist. */
  keep?(passages: number[]): number[];
  limit: number;
}

/** Scores every owner as a whole, then adds the best passages and the best entry of those that lead. */
export function rank(corpus: Corpus, concepts: Found[], { favour, keep, limit }: Preferences): Ranking {
  const whole = new Float64Array(corpus.owners);
  const rough = new Float64Array(corpus.owners);
  const rarities = concepts.map((concept) => scoreOwners(corpus, concept, whole, rough));
  const leaders = pickLeaders(
    rough.map((score, owner) => score && score * favour(owner)),
    SHORTLIST + limit,
  );
  const isTelling = concepts.map(({ role }) => role !== "frame" || !hasSubject(concepts));
  const candidates = leaders.flatMap((owner) => {
    const close = lookClosely(corpus.rowsOf(owner), concepts, rarities, keep);
    return close.anywhere.some((strength, concept) => strength >= FAINT && isTelling[concept])
      ? [{ ...close, owner, score: ((whole[owner] as number) + close.score) * favour(owner) }]
      : [];
  });
  return { candidates: candidates.sort((a, b) => b.score - a.score || b.owner - a.owner), rarities };
}

/**
 * Adds the concept's BM25 score to each owner's `whole`, and that with a guess at the close look to its `rough`.
 * Returns the concept's rarity. The first loop sees every match, so it takes ids apart by itself and counts in whole numbers.
 */
function scoreOwners(corpus: Corpus, concept: Found, whole: Float64Array, rough: Float64Array): number {
  const counts = new Int32Array(corpus.owners);
  const inNotes = new Int32Array(corpus.owners);
  const owners: number[] = [];
  for (const { sessions, locals, weight } of concept.forms) {
    const values = WEIGHT_BY_VOICE.map((share) => Math.round(PERCENT * weight * share));
    for (let index = 0; index < locals.length; index++) {
      const local = locals[index] as number;
      const owner = sessions[index] || corpus.ownerOfRow(local >> 8);
      const voice = (local & 255) >> 4;
      const value = values[voice] as number;
      if (counts[owner] === 0) owners.push(owner);
      counts[owner] = (counts[owner] as number) + value;
      if (voice >= FIRST_NOTE_VOICE) inNotes[owner] = value;
    }
  }
  const amongSessions = concept.weight * rarityOf(owners.length, corpus.size);
  const amongPassages =
    concept.weight *
    rarityOf(
      sum(concept.forms, (form) => form.locals.length),
      corpus.passages,
    );
  const rarity = 0.4 * amongSessions + 0.45 * amongPassages;
  for (let index = 0; index < owners.length; index++) {
    const owner = owners[index] as number;
    const count = (counts[owner] as number) / PERCENT;
    const damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * corpus.relativeLength(owner));
    const score = ((amongSessions + 0.3 * amongPassages) * count) / (count + damping);
    whole[owner] = (whole[owner] as number) + score;
    rough[owner] =
      (rough[owner] as number) + score + rarity * (0.5 * Math.min(1, count) + (inNotes[owner] as number) / PERCENT);
  }
  return rarity;
}

function rarityOf(having: number, all: number): number {
  return Math.log(1 + (Math.max(0, all - having) + 1.5) / (having + 0.5));
}

function pickLeaders(scores: Float64Array, count: number): number[] {
  const threshold = Math.max(Number.MIN_VALUE, scores.toSorted().at(-Math.min(count, scores.length)) ?? 0);
  const leaders: number[] = [];
  for (let owner = scores.length - 1; owner >= 0; owner--)
    if ((scores[owner] as number) >= threshold) leaders.push(owner);
  return leaders.sort((a, b) => (scores[b] as number) - (scores[a] as number)).slice(0, count);
}
