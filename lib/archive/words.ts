import { unique } from "../system/collections.ts";
import { splitWords, termsOfWord } from "../text/terms.ts";
import { forgetCachedWords } from "../text/terms-of-text.ts";
import type { Archive } from "./archive.ts";
import { sqlSessionOf, TRAITS } from "./ids.ts";

// The table `words` spells out the words of the history, so that a mistyped one can be corrected. It does not say
// where a word came from, so one whose text is removed is first noted as doubtful, and is checked at the next erasure.

const ROW = `(passages.rowid / ${TRAITS})`;

export function doubtWords(archive: Archive, texts: string[]): void {
  if (texts.length === 0) return;
  const words = unique(texts.flatMap(splitWords)).map((word) => word.toLowerCase());
  const sql = "INSERT OR IGNORE INTO doubtful_words SELECT word FROM json_each(?) CROSS JOIN words ON word = value";
  archive.run(sql, JSON.stringify(words));
}

/** Removes the doubtful words that no indexed text holds any more. */
export function pruneWords(archive: Archive): void {
  for (const word of archive.json<string[]>("SELECT json_group_array(word) FROM doubtful_words"))
    if (!isInUse(archive, word)) archive.run("DELETE FROM words WHERE word = ?", word);
  archive.run("DELETE FROM doubtful_words");
  forgetCachedWords();
}

/** `pruneWords` would keep such a word if a longer one that is still in use contains it. */
export function removeMaskedWords(archive: Archive, mask: (text: string) => string): void {
  for (const word of archive.json<string[]>("SELECT json_group_array(word) FROM words"))
    if (mask(word) !== word) archive.run("DELETE FROM words WHERE word = ?", word);
}

export function clearWords(archive: Archive): void {
  archive.run("DELETE FROM words");
  archive.run("DELETE FROM doubtful_words");
  forgetCachedWords();
}

/** The index knows only the word's stem, so the texts with that stem are read until one has this spelling. */
function isInUse(archive: Archive, word: string): boolean {
  const [term] = termsOfWord(word);
  // A word such as "the" is not indexed, and gives nothing away.
  if (!term) return true;
  const sql = `SELECT 1 FROM passages WHERE passages MATCH ?1 AND (
    EXISTS (SELECT 1 FROM events WHERE id = ${ROW} AND (text LIKE ?2 OR output LIKE ?2 OR ref LIKE ?2))
    OR EXISTS (SELECT 1 FROM notes WHERE id = ${ROW} AND (text LIKE ?2 OR details LIKE ?2 OR tags LIKE ?2))
    OR EXISTS (SELECT 1 FROM sessions WHERE id = ${sqlSessionOf(ROW)} AND title LIKE ?2)) LIMIT 1`;
  return archive.value(sql, `"${term}"`, `%${word}%`) !== undefined;
}
