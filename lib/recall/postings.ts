import type { Archive } from "../archive/archive.ts";
import { voiceOfPassage } from "../archive/ids.ts";
import { findPassages } from "../archive/passages.ts";
import type { Concept, Form } from "./concepts.ts";
import { findSpellings } from "./spelling.ts";

const CORRECTED_WEIGHT = 0.8;
const MAX_CORRECTIONS = 2;
const MAX_CORRECTED_WORDS = 6;
/** A word seen this rarely may be a typo that the user has made before. */
const RARE = 2;

/** A concept with the passages that have it, form by form. */
export interface Found extends Concept {
  forms: (Form & { passages: number[] })[];
}

export function findConcepts(archive: Archive, concepts: Concept[]): Found[] {
  const look = (form: Form): Found["forms"][number] => ({ ...form, passages: findPassages(archive, form.terms) });
  let corrected = 0;
  return concepts.map((concept) => {
    const forms = concept.forms.map(look);
    const seen = countOriginals(forms[0]?.passages ?? []);
    if (concept.role !== "frame" && seen <= RARE && corrected++ < MAX_CORRECTED_WORDS) {
      const corrections = findSpellings(archive, concept.word)
        .filter((terms) => terms.join() !== forms[0]?.terms.join())
        .map((terms) => look({ terms, weight: CORRECTED_WEIGHT }))
        .filter(({ passages }) => passages.length > seen * 10)
        .sort((a, b) => b.passages.length - a.passages.length);
      forms.push(...corrections.slice(0, MAX_CORRECTIONS));
    }
    return { ...concept, forms };
  });
}

/** Earlier questions about the past hold the very words, and typos, of this one. */
function countOriginals(passages: number[]): number {
  return passages.slice(0, 100).filter((id) => voiceOfPassage(id) !== "aside").length;
}
