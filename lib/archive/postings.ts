import { countLeading } from "../system/collections.ts";
import type { Archive } from "./archive.ts";
import { readDoclists } from "./doclists.ts";

/** With this many postings, decoding a term's pages is quicker than a query. */
const MANY = 1000;
const NONE = new Float64Array();

/** The ids of passages, in rising order. */
export type Postings = Float64Array;

/** The passages that hold all the terms. In a term's place may stand a list, of which they must hold any. */
export function findPostings(archive: Archive, terms: (string | string[])[]): number[] {
  return archive.json("SELECT json_group_array(rowid) FROM passages WHERE passages MATCH ?", toQuery(terms));
}

/** The same as `findPostings`, for words that may stand in a large part of the history. */
export function readPostings(archive: Archive, terms: (string | string[])[]): Postings {
  if (terms.length > 1) return new Float64Array(findPostings(archive, terms));
  const sql = `SELECT json_group_array(rowid) FROM (SELECT rowid FROM passages WHERE passages MATCH ? LIMIT ${MANY})`;
  const first = archive.json<number[]>(sql, toQuery(terms));
  if (first.length < MANY) return new Float64Array(first);
  const alternatives = terms.flat();
  if (alternatives.length === 1) return decodePostings(archive, alternatives[0] as string);
  return alternatives
    .map((term) => readPostings(archive, [term]))
    .sort((a, b) => a.length - b.length)
    .reduce(unite);
}

/** Those from the first id to the last. */
export function slicePostings(postings: Postings, [first, last]: [number, number]): Postings {
  return postings.subarray(seek(postings, first), seek(postings, last + 1));
}

function toQuery(terms: (string | string[])[]): string {
  return terms.map((term) => `("${[term].flat().join('" OR "')}")`).join(" AND ");
}

/** What a segment removes is gone from all older ones. */
function decodePostings(archive: Archive, term: string): Postings {
  let [postings, gone]: [Postings, Postings] = [NONE, NONE];
  for (const { added, removed } of readDoclists(archive, term)) {
    postings = unite(postings, subtract(added, gone));
    gone = unite(gone, removed);
  }
  return postings;
}

/** Each passage of either list, once. */
function unite(short: Postings, long: Postings): Postings {
  if (short.length > long.length) return unite(long, short);
  if (short.length === 0) return long;
  const united = new Float64Array(short.length + long.length);
  let count = 0;
  let next = 0;
  for (let index = 0; index < short.length; index++) {
    const passage = short[index] as number;
    while (next < long.length && (long[next] as number) < passage) united[count++] = long[next++] as number;
    if (next === long.length || long[next] !== passage) united[count++] = passage;
  }
  united.set(long.subarray(next), count);
  return united.subarray(0, count + long.length - next);
}

/** Changes `postings`, and returns what is left of it. */
function subtract(postings: Postings, gone: Postings): Postings {
  let [count, next] = [0, 0];
  const keepUpTo = (end: number): void => {
    if (count < next) postings.copyWithin(count, next, end);
    count += end - next;
    next = end + 1;
  };
  for (const passage of gone) {
    const index = next + seek(postings.subarray(next), passage);
    if (postings[index] === passage) keepUpTo(index);
  }
  keepUpTo(postings.length);
  return postings.subarray(0, count);
}

/** The index of the first posting that is not below this passage. */
function seek(postings: Postings, passage: number): number {
  return countLeading(postings, (posting) => posting < passage);
}
