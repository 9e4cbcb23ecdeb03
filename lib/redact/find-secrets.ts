import { CONTEXT_RULES } from "./contexts.ts";
import { DOCUMENT_RULES } from "./documents.ts";
import { PAIRS } from "./pairs.ts";
import { createPrefilter, findLongWords, lowBytesOf } from "./prefilter.ts";
import { PRIVATE_KEYS } from "./private-keys.ts";
import { findProviderTokens } from "./provider-tokens.ts";
import type { Span } from "./rule.ts";
import { SETTING_COMMANDS } from "./setting-commands.ts";

const pickRules = createPrefilter([PRIVATE_KEYS, PAIRS, SETTING_COMMANDS, ...DOCUMENT_RULES, ...CONTEXT_RULES]);

/** The spans of the secrets in a text, sorted by their start. They can overlap. */
export function findSecrets(text: string): Span[] {
  const bytes = lowBytesOf(text);
  let spans = findProviderTokens(text, findLongWords(bytes));
  for (const rule of pickRules(text, bytes)) spans = spans.concat(rule.find(text));
  return spans.sort((a, b) => a.start - b.start);
}
