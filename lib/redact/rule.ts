export const REDACTED = "[REDACTED]";

export interface Span {
  start: number;
  end: number;
}

/** A family of secrets. Every pattern starts at a literal and bounds what it can scan twice, which keeps it linear. */
export interface Rule {
  /** Cheap, and found in every text that holds such a secret. Case is ignored. */
  hint: RegExp;
  find(text: string): Span[];
}

/** A rule whose secret is the last group of a pattern, which must also end the match. */
export function matchRule(hint: RegExp, pattern: RegExp, isSecret: (value: string) => boolean): Rule {
  return {
    hint,
    find(text: string): Span[] {
      const spans: Span[] = [];
      pattern.lastIndex = 0;
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        const value = match.at(-1) ?? "";
        if (isSecret(value)) spans.push({ start: pattern.lastIndex - value.length, end: pattern.lastIndex });
      }
      return spans;
    },
  };
}

export function joinPatterns(patterns: RegExp[]): string {
  return patterns.map(({ source }) => source).join("|");
}
