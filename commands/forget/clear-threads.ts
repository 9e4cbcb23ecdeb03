import type { Archive } from "../../lib/archive/archive.ts";
import type { IndexedEntry } from "../../lib/archive/entries.ts";
import { getProject, listProjectActivity } from "../../lib/archive/projects.ts";
import { EVERYTHING } from "../../lib/archive/scope.ts";
import { findWork } from "../../lib/archive/threads.ts";
import { readText } from "../../lib/system/files.ts";
import { saveIfUnchanged } from "../../lib/system/replace-file.ts";
import { proposeName } from "../../lib/threads/names.ts";
import { addWork, chooseSlug, discard, storeThread, type ThreadStore } from "../../lib/threads/thread-store.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import { maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { maskSlug, stripNames, stripState } from "../../lib/timeline/strip-thread.ts";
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
  type ThreadFile,
  threadFilePath,
} from "../../lib/timeline/thread-file.ts";
import type { Context } from "../../workers/context.ts";
import { openThreadStore } from "../../workers/threads/group-by-evidence.ts";

/** Writes anew the threads that held one of these entries, or the text that `mask` takes out. */
export function clearThreads(context: Context, entries: Set<string>, mask?: (text: string) => string): void {
  const threadStore = openThreadStore(context);
  for (const slug of listThreadFiles()) {
    const original = readText(threadFilePath(slug)) ?? "";
    const text = mask ? maskMarkdown(original, mask) : original;
    const [before, file] = [parseThreadFile(slug, original), parseThreadFile(slug, text)];
    file.original = { slug, text: original };
    const holdsEntry = listThreadEntries(before).some(({ session, from }) => entries.has(entryKey(session, from)));
    const maskedSlug = mask && maskSlug(slug, mask);
    if (!holdsEntry && text === original && !maskedSlug) continue;
    // Masking makes any state look edited, so that is judged by the text as it was.
    if (!mask || !findState(before)?.edited) stripState(file);
    if (isOurs(file)) rewrite(threadStore, file, entries, mask !== undefined);
    else if (maskedSlug) {
      saveIfUnchanged(threadFilePath(chooseSlug(maskedSlug, undefined)), undefined, text);
      discard(threadStore, file);
    } else saveIfUnchanged(threadFilePath(slug), original, text);
  }
}

function rewrite(threadStore: ThreadStore, file: ThreadFile, cleared: Set<string>, isMasking: boolean): void {
  const { slug } = file;
  const lines = listThreadEntries(file);
  const remaining = findWork(threadStore.archive, lines);
  const isEmptied = remaining.length === 0 && !isMasking;
  removeBlocks(
    file,
    lines.filter(({ session, from }) => isEmptied || cleared.has(entryKey(session, from))).map(({ block }) => block),
  );
  addWork(file, remaining);
  const projects = listField(file, "projects");
  if (stripNames(file, remaining.map(wordsOf), remaining.length > 0 ? proposeName(remaining) : undefined))
    file.slug = chooseSlug(nameOf(file), remaining[0]?.project, slug);
  // Only by its project is a thread hidden, so notes without entries keep one that is still in the log.
  if (remaining.length === 0)
    setFields(file, { projects: projects.filter((label) => hasWork(threadStore.archive, label)) });
  // If neither an entry nor the user's own writing is left, storing it removes the file.
  storeThread(threadStore, file);
}

function wordsOf({ project, branch, title, headline, details }: IndexedEntry): string {
  return [project, branch, title, headline, details].join(" ");
}

function hasWork(archive: Archive, label: string): boolean {
  return [...listProjectActivity(archive, EVERYTHING).keys()].some((id) => getProject(archive, id).label === label);
}
