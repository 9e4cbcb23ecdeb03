import { existsSync } from "node:fs";
import { listThreads } from "../../archive/threads.ts";
import { saveIfUnchanged } from "../../system/replace-file.ts";
import { goesBy } from "../../threads/names.ts";
import { absorb } from "../../threads/rearrange.ts";
import { chooseSlug, storeThread, type ThreadStore } from "../../threads/thread-store.ts";
import { entryKey } from "../../timeline/entry.ts";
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
} from "../../timeline/thread-file.ts";

/** Entries that have been in a thread here stay where they are, so that no import undoes a merge, split or deletion. */
export function importThread(threadStore: ThreadStore, slug: string, text: string, machine: string): void {
  const theirs = parseThreadFile(slug, text);
  const entries = listThreadEntries(theirs);
  // Without entries it is all the user's own writing, or another tool's.
  if (!isOurs(theirs) || entries.length === 0) {
    if (!existsSync(threadFilePath(slug))) saveIfUnchanged(threadFilePath(slug), undefined, text);
    return;
  }
  const projects = listField(theirs, "projects");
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
