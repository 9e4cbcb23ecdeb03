import {
  type Fingerprint,
  FORGOTTEN,
  findFingerprint,
  fingerprint,
  fold,
  maskFingerprint,
} from "../../lib/redact/fingerprint.ts";
import { unique } from "../../lib/system/collections.ts";
import { UsageError } from "../../lib/system/errors.ts";
import { dropInvisible } from "../../lib/text/invisible.ts";
import { escapeInline } from "../../lib/text/markdown.ts";
import { listSome, oneLine } from "../../lib/text/shorten.ts";
import { isWholeWord } from "../../lib/text/word-edges.ts";

const SHORTEST_MATCH = 4;
/** In other scripts, two characters may be a whole name. */
const SHORTEST_NON_ASCII_MATCH = 2;
const MAX_SHOWN = 8;
const CONTEXT = 25;

export interface Match {
  texts: Fingerprint[];
  /** Masks a text, and records each match for the preview. */
  mask(text: string): string;
  /** What `mask` has found so far, as lines of the preview. */
  describeHits(): string[];
}

export function createMatch(match: string, insideWords: boolean): Match {
  const wanted = match.trim();
  const shortest = /[^ -~]/.test(wanted) ? SHORTEST_NON_ASCII_MATCH : SHORTEST_MATCH;
  if (wanted.length < shortest || FORGOTTEN.includes(wanted.toLowerCase()))
    throw new UsageError(`--match must be at least ${shortest} characters, and must not be part of ${FORGOTTEN}.`);
  // The text as it was said, and as the log writes it.
  const spellings = unique([wanted, dropInvisible(wanted), oneLine(match), escapeInline(match)]);
  const foldedSpellings = spellings.map(fold);
  const texts = spellings.map((each) => fingerprint(each, !insideWords));
  const [passages, longerWords] = [new Set<string>(), new Set<string>()];

  const maskAndNote = (text: string, print: Fingerprint): string => {
    const starts = findFingerprint(text, print);
    for (const start of starts) {
      const end = start + print.length;
      const before = text.slice(Math.max(0, start - CONTEXT), start).replace(/.*\n/s, "");
      const [hit, after] = [text.slice(start, end), text.slice(end, end + CONTEXT).replace(/\n.*/s, "")];
      if (isWholeWord(text, start, end)) passages.add(oneLine(`${before}«${hit}»${after}`));
      else longerWords.add(`${/[\p{L}\p{N}\p{M}]*$/u.exec(before)}${hit}${/^[\p{L}\p{N}\p{M}]*/u.exec(after)}`);
    }
    return starts.length > 0 ? maskFingerprint(text, print) : text;
  };
  const inWords = insideWords
    ? "It is also found inside"
    : "It stays inside these words, unless you add --inside-words";
  return {
    texts,
    mask(text) {
      // While the text is known, looking for it is much quicker than looking for its fingerprint.
      const folded = fold(text);
      return foldedSpellings.some((each) => folded.includes(each)) ? texts.reduce(maskAndNote, text) : text;
    },
    describeHits: () => [
      ...(passages.size > 0 ? [`It is found in:\n  ${listSome([...passages], MAX_SHOWN, "\n  ")}`] : []),
      ...(longerWords.size > 0 ? [`${inWords}: ${listSome([...longerWords], 2 * MAX_SHOWN)}`] : []),
    ],
  };
}
