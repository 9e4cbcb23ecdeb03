import type { Archive } from "../archive/archive.ts";
import { voiceOfPassage } from "../archive/ids.ts";
import { findPostings, type Postings } from "../archive/postings.ts";
import type { Concept, Form } from "./concepts.ts";
import { findSpellings } from "./spelling.ts";

const CORRECTED_WEIGHT = 0.8;
const MAX_CORRECTIONS = 2;
const MAX_CORRECTED_WORDS = 6;
/** A word seen this rarely may be a typo that the user has made before. */
const RARE = 2;

/** A concept with the passages that have it, form by form. */
export interface Found extends Concept {
  forms: (Form & Postings)[];
}

export function findConcepts(archive: Archive, concepts: Concept[]): Found[] {
  const look = (form: Form): Found["forms"][number] => ({ ...form, ...findPostings(archive, form.terms) });
  let corrected = 0;
  return concepts.map((concept) => {
    const forms = concept.forms.map(look);
    const seen = countOriginals(forms[0]?.locals ?? []);
    if ((concept.role === "name" || concept.role === "subject") && seen <= RARE && corrected++ < MAX_CORRECTED_WORDS) {
      const corrections = findSpellings(archive, concept.word)
        .filter((terms) => terms.join() !== forms[0]?.terms.join())
        .map((terms) => look({ terms, weight: CORRECTED_WEIGHT }))
        .filter(({ locals }) => locals.length > seen * 10)
        .sort((a, b) => b.locals.length - a.locals.length);
      forms.push(...corrections.slice(0, MAX_CORRECTIONS));
    }
    return { ...concept, forms };
  });
}

/** Earlier questions about the past hold the very words, and typos, of this one. */
function countOriginals(passages: number[]): number {
  return passages.slice(0, 100).filter((id) => voiceOfPassage(id) !== "aside").length;
}
