import { existsSync } from "node:fs";
import { listThreads } from "../../lib/archive/threads.ts";
import { saveIfUnchanged } from "../../lib/system/replace-file.ts";
import { goesBy } from "../../lib/threads/names.ts";
import { absorb } from "../../lib/threads/rearrange.ts";
import { chooseSlug, storeThread, type ThreadStore } from "../../lib/threads/thread-store.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import { maskMarkdown } from "../../lib/timeline/redact-files.ts";
import {
  findState,
  isOurs,
  listField,
  listThreadEntries,
  nameOf,
  parseThreadFile,
  readThreadFile,
  removeBlocks,
  threadFilePath,
} from "../../lib/timeline/thread-file.ts";
import { filterThread } from "./filter.ts";
import type { EntryTest } from "./unwanted.ts";

/** Entries that have been in a thread here stay where they are, so that no import undoes a merge, split or deletion. */
export function importThread(
  threadStore: ThreadStore,
  name: string,
  original: string,
  machine: string,
  isUnwanted: EntryTest,
): void {
  const { slug, text } = filterThread(name, original, () => false);
  if (!text) return;
  const theirs = parseThreadFile(slug, maskMarkdown(text));
  const entries = listThreadEntries(theirs);
  // Without entries it is all the user's own writing, or another tool's.
  if (!isOurs(theirs) || entries.length === 0) {
    if (!existsSync(threadFilePath(slug))) saveIfUnchanged(threadFilePath(slug), undefined, maskMarkdown(text));
    return;
  }
  const projects = listField(theirs, "projects");
  // Its name and state may tell of what is unwanted. The entries that are wanted find a thread here.
  if (entries.some((entry) => isUnwanted({ ...entry, project: projects[0] }))) return;
  const fresh = entries.filter(({ session, from }) => !threadStore.ledger.has(entryKey(session, from)));
  const names = [slug, nameOf(theirs), ...listField(theirs, "aliases")];
  const same = listThreads(threadStore.archive).find(
    (own) =>
      own.isOurs &&
      existsSync(threadFilePath(own.slug)) &&
      own.projects.some((project) => projects.includes(project)) &&
      names.some((name) => goesBy(own, name)),
  );
  if (!same) {
    removeBlocks(
      theirs,
      entries.filter((entry) => !fresh.includes(entry)).map(({ block }) => block),
    );
    if (fresh.length > 0)
      storeThread(threadStore, {
        ...theirs,
        slug: existsSync(threadFilePath(slug)) ? chooseSlug(nameOf(theirs), projects[0]) : slug,
      });
    return;
  }
  const ours = readThreadFile(same.slug);
  absorb(ours, [theirs], fresh);
  const [own, other] = [findState(ours), findState(theirs)];
  const knowsAll = listThreadEntries(ours).length <= entries.length;
  if (own && other && !own.edited && other.stamp?.machine === machine && knowsAll)
    own.section.blocks.splice(0, own.length, ...other.section.blocks.slice(0, other.length));
  storeThread(threadStore, ours);
}
