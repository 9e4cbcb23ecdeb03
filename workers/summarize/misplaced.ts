import { conceptsOfText, strengthIn } from "../../lib/recall/concepts.ts";
import { termsOfText } from "../../lib/text/terms-of-text.ts";
import type { ShownEntry } from "./material.ts";

/**
 * If a summary fits another entry better by this many words, it is misplaced. The entries of one session share their
 * subject, so they need a larger lead.
 */
const CLEAR_LEAD = 3;
const CLEAR_LEAD_IN_SESSION = 6;

/**
 * For each entry, whether its summary describes another entry. A small lead for the other entry can be chance, so it
 * counts only if that entry's summary is also missing or misplaced, as happens when answers are swapped or shifted.
 */
export function findMisplaced(shown: ShownEntry[], summaries: string[]): boolean[] {
  const terms = shown.map(({ text }) => new Set(termsOfText(text)));
  const leads = summaries.map((summary, index) => measureLeads(summary, terms, index));
  const isInDoubt = (index: number): boolean => !summaries[index] || !!leads[index]?.some((lead) => lead > 0);
  const misplaced = leads.map((ofSummary, index) =>
    ofSummary.some((lead, other) => {
      const clear = shown[other]?.session === shown[index]?.session ? CLEAR_LEAD_IN_SESSION : CLEAR_LEAD;
      return lead >= clear || (lead > 0 && isInDoubt(other));
    }),
  );
  // If most are misplaced, the rest are not trusted either.
  return misplaced.filter(Boolean).length > shown.length / 2 ? shown.map(() => true) : misplaced;
}

/**
 * How much better the summary fits each entry than its own: the number of its words that only that entry has, minus
 * twice the number that only its own entry has.
 */
function measureLeads(summary: string, terms: Set<string>[], own: number): number[] {
  const subjects = conceptsOfText(summary).filter(({ role }) => role === "subject" || role === "name");
  const held = terms.map((ofEntry) => subjects.filter((subject) => strengthIn(ofEntry, subject) > 0));
  const ours = held[own] ?? [];
  return held.map(
    (theirs) =>
      theirs.filter((subject) => !ours.includes(subject)).length -
      2 * ours.filter((subject) => !theirs.includes(subject)).length,
  );
}
