import type { Archive } from "../archive/archive.ts";
import { listMatchingEvents } from "../archive/events.ts";
import { isNoteVoice, rowOfPassage, voiceOfPassage } from "../archive/ids.ts";
import { findPassages } from "../archive/passages.ts";
import { isEverything, type Scope } from "../archive/scope.ts";
import { describeEvent, describeHit, type Hit } from "./hit.ts";
import { keepInScope } from "./in-scope.ts";
import { parseQuery } from "./query.ts";
import { rank } from "./rank.ts";

export interface Findings {
  confident: boolean;
  hits: Hit[];
}

export interface SearchOptions {
  scope: Scope;
  limit: number;
}

/** The sessions and notes that best answer a question, one hit each. */
export function search(archive: Archive, text: string, { scope, limit }: SearchOptions): Findings {
  const { candidates, weights } = rank(archive, parseQuery(text));
  const hits: Hit[] = [];
  for (const candidate of candidates) {
    if (hits.length >= limit) break;
    const passages = isEverything(scope) ? candidate.passages : keepInScope(archive, candidate.passages, scope);
    const hit = passages.length > 0 ? describeHit(archive, passages, weights) : undefined;
    if (hit) hits.push(hit);
  }
  return { confident: hits.length > 0, hits };
}

/** The messages that hold all the words, the latest first. */
export function searchMessages(archive: Archive, text: string, { scope, limit }: SearchOptions): Findings {
  const terms = parseQuery(text).concepts.flatMap((concept) => concept.forms[0] ?? []);
  const passages = terms.length > 0 ? findPassages(archive, terms) : [];
  const rows = passages
    .filter((id) => !isNoteVoice(voiceOfPassage(id)) && voiceOfPassage(id) !== "title")
    .map(rowOfPassage);
  const weights = new Map(terms.map((term) => [term, 1]));
  const hits = listMatchingEvents(archive, rows, scope, limit).map((event) => describeEvent(archive, event, weights));
  return { confident: hits.length > 0, hits };
}
