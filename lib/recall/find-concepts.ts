import type { Archive } from "../archive/archive.ts";
import type { Corpus } from "../archive/corpus.ts";
import { fieldOfPassage } from "../archive/ids.ts";
import type { Postings } from "../archive/postings.ts";
import type { Concept, Form } from "./concepts.ts";
import { findSpellings } from "./spelling.ts";
import { findSynonyms } from "./synonyms.ts";

const CORRECTED_WEIGHT = 0.8;
const MAX_CORRECTIONS = 2;
const MAX_CORRECTED_WORDS = 6;
/** A word seen this rarely may be a typo that the user has made before. */
const RARE = 2;
const SYNONYM_WEIGHT = 0.35;
/** A word in no more than this share of all passages may be the asker's own, and not the one that the work used. */
const UNCOMMON_SHARE = 0.01;

/** A concept with the passages that have it, form by form. */
export interface Found extends Concept {
  forms: (Form & { postings: Postings })[];
}

/** Looks each concept up in the index. One that the history hardly has is also looked up in other spellings and words. */
export function findConcepts(archive: Archive, { passages, postingsOf }: Corpus, concepts: Concept[]): Found[] {
  const look = (form: Form): Found["forms"][number] => ({
    ...form,
    postings: postingsOf(form.needsAny ? [form.terms] : form.terms),
  });
  let corrected = 0;
  return concepts.map((concept) => {
    const forms = concept.forms.map(look);
    const seen = forms[0] ? countOriginals(forms[0].postings) : 0;
    if ((concept.role === "name" || concept.role === "subject") && seen <= RARE && corrected++ < MAX_CORRECTED_WORDS) {
      const corrections = findSpellings(archive, concept.word)
        .filter((terms) => terms.join() !== forms[0]?.terms.join())
        .map((terms) => look({ terms, weight: CORRECTED_WEIGHT }))
        .filter(({ postings }) => postings.length > seen * 10)
        .sort((a, b) => b.postings.length - a.postings.length);
      forms.push(...corrections.slice(0, MAX_CORRECTIONS));
    }
    const isUncommon =
      concept.role === "subject" && (forms[0]?.postings.length ?? 0) <= RARE + UNCOMMON_SHARE * passages;
    const terms = isUncommon ? findSynonyms(concept.word) : [];
    if (terms.length > 0) forms.push(look({ terms, weight: SYNONYM_WEIGHT, needsAny: true, isSynonyms: true }));
    return { ...concept, forms };
  });
}

/** Earlier questions about the past hold the very words, and typos, of this one. */
function countOriginals(passages: Postings): number {
  return passages.slice(0, 100).filter((id) => fieldOfPassage(id) !== "recall").length;
}
