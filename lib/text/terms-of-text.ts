import { remember } from "../system/collections.ts";
import { tabulateBytes } from "./bytes.ts";
import { indexTermsOfWord, splitWords, termsOfWord } from "./terms.ts";

// A run is a sequence of bytes that can be part of a word, and is nearly always one word. A first sync looks up
// millions of runs. They are cached in flat arrays, because following pointers between objects would take most of the
// time.

/** The bytes of UTF-8 that can be part of a word. */
const IN_RUN = tabulateBytes(/[\w\x80-\xff]/);
const DIGIT = tabulateBytes(/\d/);
const DOT = ".".charCodeAt(0);

const BUCKETS = 2 ** 16;
const FIRST_CAPACITY = 2 ** 12;
/** A cache whose records take more numbers than this is emptied before the next text. */
const MAX_CACHED = 2 ** 21;

/** The places of the fields in a run's record. Its bytes come last, followed by the numbers of its terms. */
const [NEXT_IN_BUCKET, WORDS_GIVEN, BYTE_COUNT, TERM_COUNT, BYTES] = [0, 1, 2, 3, 4];

interface Cache {
  termsOf(word: string): string[];
  /** By a run's hash, where the first record of its bucket begins. No record begins at 0. */
  buckets: Int32Array;
  records: Int32Array;
  used: number;
  termNumbers: Map<string, number>;
  spellings: string[];
  /** For each term, the number of the text in which it was last seen, which is much faster than a set for each text. */
  lastTexts: number[];
}

let plainCache: Cache | undefined;
let indexCache: Cache | undefined;
let textNumber = 0;

/**
 * The text's distinct terms, without variants. They are used to count its words and to compare it with another text.
 */
export function termsOfText(text: string): string[] {
  plainCache = renewIfFull(plainCache, termsOfWord);
  return collectTerms(plainCache, text);
}

/**
 * The distinct terms that find the text, which the index stores and a question is matched against. The words of the
 * text are added to `newWords`, except those that an earlier call has added to such a list.
 */
export function indexTermsOfText(text: string, newWords?: string[]): string[] {
  indexCache = renewIfFull(indexCache, indexTermsOfWord);
  return collectTerms(indexCache, text, newWords);
}

export function forgetCachedWords(): void {
  plainCache = undefined;
  indexCache = undefined;
}

function renewIfFull(cache: Cache | undefined, termsOf: Cache["termsOf"]): Cache {
  if (cache && cache.used <= MAX_CACHED) return cache;
  const [buckets, records] = [new Int32Array(BUCKETS), new Int32Array(FIRST_CAPACITY)];
  return { termsOf, buckets, records, used: 1, termNumbers: new Map(), spellings: [], lastTexts: [] };
}

/** A word that was seen before is looked up by its bytes, without creating a string. */
function collectTerms(cache: Cache, text: string, newWords?: string[]): string[] {
  const { buckets, spellings, lastTexts } = cache;
  const thisText = ++textNumber;
  const bytes = Buffer.from(`${text} `);
  const distinct: string[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = ++end) {
    let hash = 0;
    for (; IN_RUN[bytes[end] as number] || (bytes[end] === DOT && DIGIT[bytes[end + 1] as number]); end++)
      hash = Math.imul(hash ^ (bytes[end] as number), 0x01000193);
    if (end === start) continue;
    const bucket = (hash ^ (hash >>> 16)) & (BUCKETS - 1);
    const run =
      findRun(cache.records, buckets[bucket] as number, bytes, start, end) ||
      learnRun(cache, bucket, bytes.subarray(start, end));
    const { records } = cache;
    if (newWords && !records[run + WORDS_GIVEN]) {
      for (const word of splitWords(bytes.toString("utf8", start, end))) newWords.push(word);
      records[run + WORDS_GIVEN] = 1;
    }
    const firstTerm = run + BYTES + end - start;
    for (let at = firstTerm; at < firstTerm + (records[run + TERM_COUNT] as number); at++) {
      const term = records[at] as number;
      if (lastTexts[term] !== thisText) distinct.push(spellings[term] as string);
      lastTexts[term] = thisText;
    }
  }
  return distinct;
}

/** Where the record of these bytes begins, if it is in the bucket that begins at `first`; otherwise 0. */
function findRun(records: Int32Array, first: number, bytes: Buffer, start: number, end: number): number {
  for (let run = first; run !== 0; run = records[run + NEXT_IN_BUCKET] as number) {
    if (records[run + BYTE_COUNT] !== end - start) continue;
    let index = start;
    while (index < end && bytes[index] === records[run + BYTES + index - start]) index++;
    if (index === end) return run;
  }
  return 0;
}

function learnRun(cache: Cache, bucket: number, bytes: Buffer): number {
  const terms = splitWords(bytes.toString()).flatMap((word) => cache.termsOf(word));
  const run = cache.used;
  cache.used += BYTES + bytes.length + terms.length;
  if (cache.used > cache.records.length) {
    const larger = new Int32Array(2 * cache.used);
    larger.set(cache.records);
    cache.records = larger;
  }
  const { records, buckets } = cache;
  records[run + NEXT_IN_BUCKET] = buckets[bucket] as number;
  records[run + BYTE_COUNT] = bytes.length;
  records[run + TERM_COUNT] = terms.length;
  records.set(bytes, run + BYTES);
  for (const [index, term] of terms.entries()) records[run + BYTES + bytes.length + index] = numberTerm(cache, term);
  buckets[bucket] = run;
  return run;
}

function numberTerm({ termNumbers, spellings, lastTexts }: Cache, term: string): number {
  return remember(termNumbers, term, () => {
    lastTexts.push(0);
    return spellings.push(term) - 1;
  });
}
