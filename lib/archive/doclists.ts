import { sum } from "../system/collections.ts";
import type { Archive } from "./archive.ts";

// A doclist is FTS5's list of the passages that hold one term. A query steps through it row by row, which for a common
// word takes five times as long as decoding its pages here. The format is part of SQLite's file format, and is described
// in https://sqlite.org/fts5.html#fts5_data_structures. This file knows only what `detail = none` needs of it.

const STRUCTURE_ID = 10;
const HEADER_BYTES = 4;
/** Every term of the main index is stored behind this character. */
const MAIN_INDEX = "0";

/** What one segment of the index says of a term. Both lists are in rising order. */
export interface Doclist {
  added: Float64Array;
  /** These passages no longer hold the term, whatever an older segment says. */
  removed: Float64Array;
}

interface Segment {
  id: number;
  firstPage: number;
  lastPage: number;
}

interface Page {
  bytes: Uint8Array;
  /** Where each term begins. Its doclist follows it. */
  terms: number[];
  /** Where the last doclist ends. */
  end: number;
}

/** The first `count` of `ids` are filled, and `zeros` of those repeat the one before. */
interface Decoded {
  ids: Float64Array;
  count: number;
  zeros: number;
}

/** The bytes from `at` up to `end`. Reading moves `at` on. */
interface Cursor {
  bytes: Uint8Array;
  at: number;
  end: number;
}

/** The term's doclist in each segment, the newest first. */
export function readDoclists(archive: Archive, term: string): Doclist[] {
  const key = Buffer.from(MAIN_INDEX + term);
  // Without a transaction, a writer could merge the segments between two pages.
  archive.run("SAVEPOINT doclists");
  try {
    return listSegments(archive).map((segment) => decodeDoclist(findDoclist(archive, segment, key)));
  } finally {
    archive.run("RELEASE doclists");
  }
}

/** The structure record lists the levels from the newest, and the segments of each level from the oldest. */
function listSegments(archive: Archive): Segment[] {
  const bytes = archive.value(`SELECT block FROM passages_data WHERE id = ${STRUCTURE_ID}`) as Uint8Array;
  const cursor = { bytes, at: HEADER_BYTES, end: bytes.length };
  const next = (): number => readVarint(cursor);
  const [levels, _segments, _writes] = [next(), next(), next()];
  const segments: Segment[] = [];
  for (let level = 0; level < levels; level++) {
    const [_merging, length] = [next(), next()];
    segments.push(...Array.from({ length }, () => ({ id: next(), firstPage: next(), lastPage: next() })).reverse());
  }
  return segments;
}

/** The doclist's part of each page that it lies on. It begins behind its term, and goes on up to the next term. */
function findDoclist(archive: Archive, { id, firstPage, lastPage }: Segment, key: Buffer): Cursor[] {
  const sql = "SELECT pgno >> 1 FROM passages_idx WHERE segid = ? AND term <= unhex(?) ORDER BY term DESC LIMIT 1";
  // A merge that is under way has taken the segment's first pages, and left their rows in this table.
  const start = Math.max(firstPage, archive.value<number>(sql, id, key.toString("hex")) ?? 0);
  const parts: Cursor[] = [];
  for (let number = start; number <= lastPage; number++) {
    const bytes = archive.value<Uint8Array>("SELECT block FROM passages_data WHERE id = (? << 37) + ?", id, number);
    if (!bytes) break;
    const page = parsePage(bytes);
    const part = number === start ? findTerm(page, key) : { bytes, at: HEADER_BYTES, end: page.terms[0] ?? page.end };
    if (part) parts.push(part);
    if (part?.end !== page.end) break;
  }
  return parts;
}

/** The header says where the footer begins, and the footer how far each term is from the one before. */
function parsePage(bytes: Uint8Array): Page {
  const end = (bytes[2] as number) * 256 + (bytes[3] as number);
  const footer = { bytes, at: end, end: bytes.length };
  const terms: number[] = [];
  for (let offset = 0; footer.at < footer.end; terms.push(offset)) offset += readVarint(footer);
  return { bytes, terms, end };
}

/** Each term but the page's first is stored as how many bytes it shares with the one before, and the rest. */
function findTerm({ bytes, terms, end }: Page, key: Buffer): Cursor | undefined {
  let matched = 0;
  for (let index = 0; index < terms.length; index++) {
    const cursor = { bytes, at: terms[index] as number, end: terms[index + 1] ?? end };
    const shared = index === 0 ? 0 : readVarint(cursor);
    if (shared < matched) break;
    if (shared > matched) continue;
    const length = shared + readVarint(cursor);
    const comparable = Math.min(length, key.length);
    for (; matched < comparable && bytes[cursor.at] === key[matched]; matched++) cursor.at++;
    if (matched === length && matched === key.length) return cursor;
  }
  return undefined;
}

function decodeDoclist(parts: Cursor[]): Doclist {
  const decoded: Decoded = { ids: new Float64Array(sum(parts, ({ at, end }) => end - at)), count: 0, zeros: 0 };
  for (const part of parts) decodePart(part, decoded);
  const ids = decoded.ids.subarray(0, decoded.count);
  return decoded.zeros > 0 ? sortOutRemovals(ids) : { added: ids, removed: new Float64Array() };
}

/**
 * Each id is stored as its distance from the one before on the page. The loop sees every byte of a common word's
 * doclist, so it does without a call of `readVarint`.
 */
function decodePart({ bytes, at, end }: Cursor, decoded: Decoded): void {
  const { ids } = decoded;
  let id = 0;
  let distance = 0;
  for (let index = at; index < end; index++) {
    const byte = bytes[index] as number;
    distance = distance * 128 + (byte & 127);
    if (byte > 127) continue;
    id += distance;
    ids[decoded.count++] = id;
    decoded.zeros += distance === 0 ? 1 : 0;
    distance = 0;
  }
}

/** Zeros behind an id repeat it. One marks a removal, and two a passage that was removed and added again. */
function sortOutRemovals(ids: Float64Array): Doclist {
  const removed: number[] = [];
  let count = 0;
  for (let index = 0, first = 0; index < ids.length; index++) {
    const id = ids[index] as number;
    if (ids[index + 1] === id) continue;
    if (index - first === 1) removed.push(id);
    else ids[count++] = id;
    first = index + 1;
  }
  return { added: ids.subarray(0, count), removed: new Float64Array(removed) };
}

/** Seven bits in each byte, the highest first. The eighth says that another byte follows. */
function readVarint(cursor: Cursor): number {
  let value = 0;
  let byte: number;
  do {
    byte = cursor.bytes[cursor.at++] as number;
    value = value * 128 + (byte & 127);
  } while (byte > 127);
  return value;
}
