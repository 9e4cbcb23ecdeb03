import { sum } from "../system/collections.ts";
import { isCutIntoPairs } from "../text/terms.ts";
import { hasSubject } from "./concepts.ts";
import { isEverydayWord } from "./everyday-words.ts";
import type { Found } from "./find-concepts.ts";
import type { Ranking } from "./rank.ts";
import { FAINT } from "./weights.ts";

/** The share of the question's weight that the best hit must account for. */
const ENOUGH = 0.42;
/** Of a word that the session has, but not where the rest of the question comes together. */
const ELSEWHERE = 0.5;

// How much a word weighs against the hit that lacks it. People paraphrase everyday words, but not "Kafka".
const LACKING = { name: 4, jargon: 2.5, everyday: 0.7, character: 0.5 };

export function judgeConfidence(
  concepts: Found[],
  { rarities, candidates: [first] }: Ranking,
): { confident: boolean; missing: string[] } {
  const all = concepts.map((concept, index) => ({
    ...concept,
    rarity: rarities[index] ?? 0,
    presence: (first?.anywhere[index] ?? 0) < FAINT ? 0 : (first?.together[index] ?? 0) < FAINT ? ELSEWHERE : 1,
  }));
  const subjects = all.filter(({ role, presence }) =>
    role === "joined" ? presence > 0 : role !== "frame" || !hasSubject(concepts),
  );
  const present = subjects.filter(({ presence }) => presence > 0);
  const foundText = present.map(({ word }) => word).join("");
  const absent = subjects
    .filter(({ presence }) => presence === 0)
    .map((concept) => ({ word: concept.word, weight: concept.rarity * weighLack(concept, foundText) }))
    .sort((a, b) => b.weight - a.weight);
  const total = sum(present, ({ rarity }) => rarity) + sum(absent, ({ weight }) => weight);
  return {
    confident: sum(present, ({ rarity, presence }) => rarity * presence) / total >= ENOUGH,
    missing: absent
      .filter(({ word }) => !isCutIntoPairs(word) || !foundText.includes(word.charAt(0)))
      .map(({ word }) => word),
  };
}

function weighLack({ word, role }: Found, foundText: string): number {
  // A pair of characters that straddles two words is missing from any text.
  if (isCutIntoPairs(word))
    return LACKING.character * [...word].filter((character) => !foundText.includes(character)).length;
  if (role === "name") return LACKING.name;
  return isEverydayWord(word) ? LACKING.everyday : LACKING.jargon;
}
