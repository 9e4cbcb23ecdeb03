import { best, sum, unique } from "../system/collections.ts";
import { oneLine } from "../text/shorten.ts";
import { isCutIntoPairs, termsOfWord, WORD } from "../text/terms.ts";

const LEAD = 60;
const MAX_MATCHES = 300;

/** How much each term of a query tells. */
export type TermWeights = Map<string, number>;

export interface Snippet {
  snippet: string;
  /** Where in it the query's words stand: from, to. */
  highlights: [number, number][];
}

interface Match {
  from: number;
  to: number;
  term: string;
}

/** The stretch of the text in which most of the query comes together, on one line. */
export function cutSnippet(text: string, weights: TermWeights, length: number): Snippet {
  const line = oneLine(text.replaceAll("**", ""));
  const matches = findMatches(line, weights);
  const within = (from: number, to: number): Match[] => matches.filter((match) => match.from >= from && match.to <= to);
  const worth = ({ from }: Match): number =>
    sum(unique(within(from, from + length - LEAD).map(({ term }) => term)), (term) => weights.get(term) ?? 0);
  const from = line.length <= length ? 0 : findStart(line, best(matches, worth)?.from ?? 0);
  const to = findEnd(line, from + length);
  const lead = from > 0 ? "…" : "";
  const shift = lead.length - from;
  return {
    snippet: (lead + line.slice(from, to) + (to < line.length ? "…" : "")).toWellFormed(),
    highlights: joinTouching(within(from, to)).map(([start, end]) => [start + shift, end + shift]),
  };
}

function findMatches(text: string, weights: TermWeights): Match[] {
  // Stemming every word of a long message would take longer than the search did.
  const beginnings = [...weights.keys()].map((term) => term.slice(0, Math.min(4, Math.max(2, term.length - 1))));
  const mayMatch = new RegExp([...beginnings, "\\W", "_"].join("|"), "i");
  const matches: Match[] = [];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (matches.length >= MAX_MATCHES) break;
    if (!mayMatch.test(word)) continue;
    for (const term of new Set(termsOfWord(word))) {
      if (!weights.has(term)) continue;
      const from = isCutIntoPairs(word) ? index + Math.max(0, word.indexOf(term)) : index;
      matches.push({ from, to: from + (isCutIntoPairs(word) ? term : word).length, term });
    }
  }
  return matches;
}

/** The start of the sentence if that is near, else of a word a little before the match. */
function findStart(line: string, match: number): number {
  if (match <= LEAD) return 0;
  const before = line.slice(match - LEAD, match);
  const sentence = before.search(/(?<=[.!?:] |[。！？])[^.!?。！？]*$/);
  return match - LEAD + (sentence >= 0 ? sentence : before.indexOf(" ") + 1);
}

function findEnd(line: string, limit: number): number {
  if (limit >= line.length) return line.length;
  const space = line.lastIndexOf(" ", limit);
  return space > limit - 20 ? space : limit;
}

function joinTouching(matches: Match[]): [number, number][] {
  const spans: [number, number][] = [];
  for (const { from, to } of matches) {
    const last = spans.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else spans.push([from, to]);
  }
  return spans;
}
