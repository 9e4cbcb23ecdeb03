import { findWork, type Work } from "../../lib/archive/threads.ts";
import { maskMarkdown } from "../../lib/redact/redact-files.ts";
import { readText } from "../../lib/system/files.ts";
import { shortHash } from "../../lib/system/hash.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { termsOfText } from "../../lib/text/terms-of-text.ts";
import { proposeName } from "../../lib/threads/names.ts";
import { addWork, chooseSlug, discard, type Shelf, shelve } from "../../lib/threads/shelf.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import {
  findState,
  isOurs,
  listField,
  listThreadEntries,
  listThreadFiles,
  nameOf,
  parseThreadFile,
  removeBlocks,
  setFields,
  setName,
  type ThreadFile,
  threadFilePath,
} from "../../lib/timeline/thread-file.ts";
import type { Context } from "../context.ts";
import { openShelf } from "../threads/stitch.ts";

const NAME_WITHOUT_ENTRIES = "Kept notes";

/** Writes anew the threads that held one of these entries, or the text that `mask` takes out. */
export function clearThreads(context: Context, entries: Set<string>, mask?: (text: string) => string): void {
  const shelf = openShelf(context);
  for (const slug of listThreadFiles()) {
    const original = readText(threadFilePath(slug)) ?? "";
    const text = mask ? maskMarkdown(original, mask) : original;
    const [before, file] = [parseThreadFile(slug, original), parseThreadFile(slug, text)];
    const holdsEntry = listThreadEntries(before).some(({ session, from }) => entries.has(entryKey(session, from)));
    if (!holdsEntry && text === original) continue;
    // Masking makes any state look edited, so that is judged by the text as it was.
    if (!mask || !findState(before)?.edited) clearState(file);
    if (isOurs(file)) rewrite(shelf, file, entries, mask !== undefined);
    else replaceFile(threadFilePath(slug), text);
  }
}

function clearState(file: ThreadFile): void {
  const state = findState(file);
  if (state?.stamp) state.section.blocks.splice(0, state.length, { lines: [""] });
}

function rewrite(shelf: Shelf, file: ThreadFile, cleared: Set<string>, isMasking: boolean): void {
  const { slug } = file;
  const lines = listThreadEntries(file);
  const remaining = findWork(shelf.archive, lines);
  const isEmptied = remaining.length === 0 && !isMasking;
  removeBlocks(
    file,
    lines.filter(({ session, from }) => isEmptied || cleared.has(entryKey(session, from))).map(({ block }) => block),
  );
  addWork(file, remaining);
  // What is left is the user's own writing. If there is none, shelving removes the file.
  if (isEmptied) setFields(file, { projects: [], branches: [], first: undefined, last: undefined });

  // A name whose words no entry has any more may have come from what is forgotten.
  const known = new Set(termsOfText(remaining.map(wordsOf).join(" ")));
  const isBorneOut = (name: string): boolean => termsOfText(name).every((term) => known.has(term));
  setFields(file, {
    aliases: listField(file, "aliases").filter(isBorneOut),
    apart: listField(file, "apart").filter(isBorneOut),
  });
  if (!isBorneOut(`${nameOf(file)} ${slug}`)) {
    setName(file, remaining.length > 0 ? proposeName(remaining) : NAME_WITHOUT_ENTRIES);
    setFields(file, { provisional: shortHash(nameOf(file)) });
    file.slug = chooseSlug(nameOf(file), remaining[0]?.project, slug);
  }
  shelve(shelf, file);
  if (file.slug !== slug) discard(shelf, slug);
}

function wordsOf({ project, branch, title, headline, details }: Work): string {
  return [project, branch, title, headline, details].join(" ");
}
