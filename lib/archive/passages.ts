import { indexTermsOfText } from "../text/terms-of-text.ts";
import type { Archive } from "./archive.ts";
import { type Field, passageId } from "./ids.ts";
import { setMark } from "./marks.ts";
import { doubtWords } from "./words.ts";

const SPELLABLE = /^[A-Za-z][a-z]{2,23}$/;

/** A piece of text that search can find: one part of an event, a note or a title. */
export interface Passage {
  row: number;
  field: Field;
  text: string;
}

/** The terms of the passages that wait while `indexInBulk` runs, by their ids. */
const waitingByArchive = new WeakMap<Archive, Map<number, string>>();

export function indexPassages(archive: Archive, passages: Passage[]): void {
  const newWords: string[] = [];
  indexInBulk(archive, () => {
    for (const [id, terms] of analyse(passages, newWords)) waitingByArchive.get(archive)?.set(id, terms);
  });
  for (const word of newWords) {
    if (SPELLABLE.test(word)) archive.run("INSERT OR IGNORE INTO words VALUES (?)", word.toLowerCase());
  }
}

/**
 * Indexes the passages that `work` adds together, when it has ended. FTS5 writes a new segment whenever ids stop rising
 * and before any statement that has a trigger, and it later has to merge them all. Call this inside a transaction.
 */
export function indexInBulk<Result>(archive: Archive, work: () => Result): Result {
  if (waitingByArchive.has(archive)) return work();
  const waiting = new Map<number, string>();
  waitingByArchive.set(archive, waiting);
  try {
    const result = work();
    for (const id of Float64Array.from(waiting.keys()).sort())
      archive.run("INSERT INTO passages (rowid, terms) VALUES (?, ?)", id, waiting.get(id) as string);
    return result;
  } finally {
    waitingByArchive.delete(archive);
  }
}

/** The index keeps no text, so it must be given exactly what was indexed. */
export function unindexPassages(archive: Archive, passages: Passage[]): void {
  doubtWords(
    archive,
    passages.map(({ text }) => text),
  );
  for (const [id, terms] of analyse(passages).sort(([a], [b]) => a - b)) {
    if (waitingByArchive.get(archive)?.delete(id)) continue;
    archive.run("INSERT INTO passages (passages, rowid, terms) VALUES ('delete', ?, ?)", id, terms);
  }
}

/** For a change of stored text that the index does not follow. The next `scrubArchive` then builds the index anew. */
export function markIndexOutdated(archive: Archive): void {
  setMark(archive, "index", "outdated");
}

/** Those of the words that occur somewhere in the user's history. */
export function keepKnownWords(archive: Archive, words: string[]): string[] {
  const sql = "SELECT word FROM json_each(?) CROSS JOIN words ON word = value";
  return archive.all<{ word: string }>(sql, JSON.stringify(words)).map((row) => row.word);
}

function analyse(passages: Passage[], newWords?: string[]): [id: number, terms: string][] {
  const analysed: [number, string][] = [];
  for (const { row, field, text } of passages) {
    const terms = indexTermsOfText(text, newWords);
    if (terms.length > 0) analysed.push([passageId(row, field, terms.length), terms.join(" ")]);
  }
  return analysed;
}

/** Makes the index one segment, which is quicker to read. It takes as long as the index is large. */
export function compactIndex(archive: Archive): void {
  archive.run("INSERT INTO passages (passages) VALUES ('optimize')");
}
