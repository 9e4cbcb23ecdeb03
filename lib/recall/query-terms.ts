import type { Archive } from "../archive/archive.ts";
import { filterEvents, findEventsHolding, textOf } from "../archive/events.ts";
import { isNotePassage, passageId, rowOfPassage } from "../archive/ids.ts";
import { getNote } from "../archive/notes.ts";
import { findPostings } from "../archive/postings.ts";
import { remember } from "../system/collections.ts";
import { foldLetters, isAscii } from "../text/letters.ts";
import { SPACED, splitWords } from "../text/terms.ts";
import type { Clause, QueryTerm } from "./query.ts";

/** A phrase is checked against the text of this many passages that hold its words, the latest sessions first. */
const MAX_PHRASE_CHECKS = 5000;
const BEYOND_ASCII = /[\u0080-\uffff]+/g;

/** An `exact` phrase has its punctuation too. A `loose` one has only its words, in their order. */
type PhraseMatching = "exact" | "loose";

/** The passages that have any of the clause's query terms. Undefined if it is only words that are not indexed. */
export function findClause(archive: Archive, { queryTerms }: Clause, matching: PhraseMatching): number[] | undefined {
  const usable = queryTerms.filter(({ listTerms, isPhrase }) => isPhrase || listTerms().length > 0);
  return usable.length > 0 ? usable.flatMap((queryTerm) => findQueryTerm(archive, queryTerm, matching)) : undefined;
}

function findQueryTerm(archive: Archive, { text, listTerms, isPhrase }: QueryTerm, matching: PhraseMatching): number[] {
  const terms = listTerms();
  if (terms.length === 0)
    return findEventsHolding(archive, text, MAX_PHRASE_CHECKS).map((row) => passageId(row, "reply", 1));
  const passages = findPostings(archive, terms);
  if (!isPhrase) return passages;
  // The index knows which terms a passage has, but not where.
  const candidates = passages.slice(-MAX_PHRASE_CHECKS);
  const events = candidates.filter((id) => !isNotePassage(id)).map(rowOfPassage);
  const pattern = compilePhrase(text, matching);
  const folded = new Map<string, string>();
  // Folding a whole text would take several times as long as the rest of the check.
  const fold = (text: string): string =>
    text.replace(BEYOND_ASCII, (run) => remember(folded, run, () => foldLetters(run)));
  const holds = (...texts: string[]): boolean =>
    texts.some((each) => pattern.test(each) || (!isAscii(each) && pattern.test(fold(each))));
  const rows = new Set(filterEvents(archive, events, (event) => holds(textOf(event), event.output ?? "")));
  return candidates.filter((id) => {
    if (!isNotePassage(id)) return rows.has(rowOfPassage(id));
    const note = getNote(archive, rowOfPassage(id));
    return holds(note.text, note.details, note.tags);
  });
}

function compilePhrase(phrase: string, matching: PhraseMatching): RegExp {
  const source =
    matching === "exact"
      ? phrase
          .trim()
          .replace(/[^\w\s\u0080-\uffff]/g, "\\$&")
          .replace(/\s+/g, "\\s+")
      : splitWords(foldLetters(phrase)).join(`[^${SPACED}]*`);
  return new RegExp(source, "i");
}
