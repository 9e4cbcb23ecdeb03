import type { Archive } from "../archive/archive.ts";
import { lengthOfPassage, NO_SESSION, rowOfPassage, sessionOfRow } from "../archive/ids.ts";
import { findPassages } from "../archive/passages.ts";
import { countHistory } from "../archive/sessions.ts";
import { groupBy, sum } from "../system/collections.ts";
import type { Query } from "./query.ts";
import type { TermWeights } from "./snippet.ts";

/** A session, or a note that belongs to none, with the passages that speak for it, the best first. */
export interface Candidate {
  session: number;
  score: number;
  passages: number[];
}

export function rank(archive: Archive, { concepts }: Query): { candidates: Candidate[]; weights: TermWeights } {
  const { events } = countHistory(archive);
  const scores = new Map<number, number>();
  const weights: TermWeights = new Map();
  for (const terms of concepts.flatMap((concept) => concept.forms)) {
    const passages = findPassages(archive, terms);
    const rarity = Math.log(1 + (events + 1) / (passages.length + 0.5));
    for (const term of terms) weights.set(term, rarity);
    for (const id of passages) scores.set(id, (scores.get(id) ?? 0) + rarity / (1 + lengthOfPassage(id) / 200));
  }
  const sorted = [...scores.keys()].sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
  const owners = groupBy(sorted, (id) => sessionOfRow(rowOfPassage(id)) || -rowOfPassage(id));
  const candidates = [...owners].map(([owner, passages]) => ({
    session: Math.max(NO_SESSION, owner),
    score: sum(passages.slice(0, 2), (id) => scores.get(id) ?? 0),
    passages,
  }));
  return { candidates: candidates.sort((a, b) => b.score - a.score), weights };
}
