import { best, remember, sum, unique } from "../system/collections.ts";
import { oneLine } from "../text/shorten.ts";
import { isCutIntoPairs, termsOfWord, WORD } from "../text/terms.ts";

const LEAD = 60;
const MAX_MATCHES = 300;
const BEYOND_ASCII = "[^\\0-\\x7f]";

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
  const from = line.length <= length ? 0 : findStart(line, findDensest(matches, weights, length - LEAD));
  const to = findEnd(line, from + length);
  const shown = matches.filter((match) => match.from >= from && match.to <= to);
  const lead = from > 0 ? "…" : "";
  const shift = lead.length - from;
  return {
    snippet: (lead + line.slice(from, to) + (to < line.length ? "…" : "")).toWellFormed(),
    highlights: joinTouching(shown).map(([start, end]) => [start + shift, end + shift]),
  };
}

/** In the order of the text. Looking at every word of a long message would take longer than the search did. */
function findMatches(text: string, weights: TermWeights): Match[] {
  const beginnings = [...weights.keys()].map((term) => term.slice(0, Math.min(4, Math.max(2, term.length - 1))));
  const nextLikely = new RegExp(`\\b\\w*?(?:${[...beginnings, "_", BEYOND_ASCII].join("|")})|${BEYOND_ASCII}`, "gi");
  const nextWord = new RegExp(WORD);
  const termsByWord = new Map<string, string[]>();
  const matches: Match[] = [];
  while (matches.length < MAX_MATCHES) {
    nextWord.lastIndex = nextLikely.exec(text)?.index ?? text.length;
    const found = nextWord.exec(text);
    if (!found) break;
    nextLikely.lastIndex = nextWord.lastIndex;
    const word = found[0];
    for (const term of remember(termsByWord, word, () => unique(termsOfWord(word)).filter((own) => weights.has(own)))) {
      const from = isCutIntoPairs(word) ? found.index + Math.max(0, word.indexOf(term)) : found.index;
      matches.push({ from, to: from + (isCutIntoPairs(word) ? term : word).length, term });
    }
  }
  return matches;
}

/** Where the stretch of this length begins that holds the most of the query. */
function findDensest(matches: Match[], weights: TermWeights, length: number): number {
  const worth = (first: number): number => {
    const end = (matches[first] as Match).from + length;
    const terms = new Set<string>();
    for (let next = first, match = matches[next]; match && match.to <= end; match = matches[++next])
      terms.add(match.term);
    return sum(terms, (term) => weights.get(term) ?? 0);
  };
  return matches[best(matches.keys(), worth) ?? 0]?.from ?? 0;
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
