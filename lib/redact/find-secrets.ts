import { ASSIGNMENTS } from "./assignments.ts";
import { CONTEXT_RULES } from "./contexts.ts";
import { PRIVATE_KEYS } from "./private-keys.ts";
import { PROVIDER_TOKENS } from "./provider-tokens.ts";
import { joinPatterns, type Span } from "./rule.ts";

const RULES = [PRIVATE_KEYS, ASSIGNMENTS, ...CONTEXT_RULES].map(({ hint, find }) => ({
  hint: new RegExp(hint, "i"),
  find,
}));
const ANY_HINT = new RegExp(joinPatterns(RULES.map(({ hint }) => hint)), "i");

/** Where the secrets of a text are, by their start. They can overlap. */
export function findSecrets(text: string): Span[] {
  const spans = PROVIDER_TOKENS.hint.test(text) ? PROVIDER_TOKENS.find(text) : [];
  if (!ANY_HINT.test(text)) return spans;
  return spans
    .concat(...RULES.map(({ hint, find }) => (hint.test(text) ? find(text) : [])))
    .sort((a, b) => a.start - b.start);
}
