export const REDACTED = "[REDACTED]";

/** Only the start of a value is judged. That is enough, and patterns overflow the stack on megabytes. */
export const MAX_JUDGED_LENGTH = 2000;

export interface Span {
  start: number;
  end: number;
}

/** A family of secrets. Every pattern starts at a literal and limits its backtracking, which keeps it linear. */
export interface Rule {
  /** Plain words in lower case. Every text with such a secret holds one of them, in any case. */
  hints: string[];
  find(text: string): Span[];
}

/** Decides whether a value is a secret. It is also given the character before the value, which may be a quote. */
type Judge = (value: string, quote: string) => boolean;

export function matchRule(hints: string[], pattern: RegExp, isSecret: Judge): Rule {
  return { hints, find: (text) => findMatches(text, pattern, isSecret) };
}

/** The secret is the last group of the pattern, and must end the match. */
export function findMatches(text: string, pattern: RegExp, isSecret: Judge): Span[] {
  const spans: Span[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const value = match.at(-1) ?? "";
    const start = pattern.lastIndex - value.length;
    if (isSecret(value.slice(0, MAX_JUDGED_LENGTH), text.charAt(start - 1)))
      spans.push({ start, end: pattern.lastIndex });
  }
  return spans;
}
