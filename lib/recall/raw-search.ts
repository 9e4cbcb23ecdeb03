import type { Archive } from "../archive/archive.ts";
import { listMatchingEvents } from "../archive/events.ts";
import { fieldOfPassage, isNotePassage, rowOfPassage } from "../archive/ids.ts";
import { unique } from "../system/collections.ts";
import { requiredForms } from "./concepts.ts";
import { describeMessage } from "./hit.ts";
import { type Clause, parseQuery, wantedText } from "./query.ts";
import { findClause } from "./query-terms.ts";
import type { Findings, SearchOptions } from "./search.ts";

/** The messages that hold all the words of any of the wordings, the latest first. */
export function searchMessages(archive: Archive, wordings: string[], { scope, limit }: SearchOptions): Findings {
  const queries = wordings.map(parseQuery);
  const rows = unique(queries.flatMap((clauses) => findRows(archive, clauses)));
  const weights = new Map(
    requiredForms(wantedText(queries.flat()))
      .flat()
      .map((term) => [term, 1]),
  );
  const hits = listMatchingEvents(archive, rows, scope, limit).map((event) => describeMessage(archive, event, weights));
  return { confident: hits.length > 0, isClear: false, hits, missing: [] };
}

function findRows(archive: Archive, clauses: Clause[]): number[] {
  const rowsOf = (clause: Clause): Set<number>[] => {
    const passages = findClause(archive, clause, "exact");
    const isMessage = (id: number): boolean => !isNotePassage(id) && fieldOfPassage(id) !== "title";
    return passages ? [new Set(passages.filter(isMessage).map(rowOfPassage))] : [];
  };
  const wanted = clauses.filter(({ need }) => need !== "not").flatMap(rowsOf);
  const unwanted = clauses.filter(({ need }) => need === "not").flatMap(rowsOf);
  const literal: Clause = {
    need: "must",
    queryTerms: [{ text: wantedText(clauses), listTerms: () => [], isPhrase: true }],
  };
  const [first = [], ...others] = wanted.length > 0 || !literal.queryTerms[0]?.text ? wanted : rowsOf(literal);
  return [...first].filter((row) => others.every((set) => set.has(row)) && !unwanted.some((set) => set.has(row)));
}
