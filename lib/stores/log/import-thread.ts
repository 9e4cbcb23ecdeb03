import { existsSync } from "node:fs";
import type { Archive } from "../../archive/archive.ts";
import { findSessionId } from "../../archive/sessions.ts";
import { findThreadOf, listThreads, type Thread } from "../../archive/threads.ts";
import { remember } from "../../system/collections.ts";
import { saveIfUnchanged } from "../../system/replace-file.ts";
import { toSlug } from "../../threads/names.ts";
import { absorb } from "../../threads/rearrange.ts";
import { chooseSlug, listHeld, storeThread, type ThreadStore } from "../../threads/thread-store.ts";
import { entryKey } from "../../timeline/entry.ts";
import {
  findState,
  isOurs,
  listField,
  listOwnLines,
  listThreadEntries,
  nameOf,
  parseThreadFile,
  readThreadFile,
  removeBlocks,
  type ThreadLine,
  threadFilePath,
} from "../../timeline/thread-file.ts";

/** Finds the thread that has one of these names and projects. Of several, it takes the one with this slug, or the latest. */
type FindSame = (names: string[], projects: string[], slug: string, isNew: boolean) => Thread | undefined;

/**
 * Two threads that the export keeps apart must not be joined with each other. So it knows only the threads from before the
 * import, and does not give a thread whose entries are all new the one that has another of the export's slugs.
 */
export function createThreadFinder(archive: Archive, exportedSlugs: Set<string>): FindSame {
  const byName = new Map<string, Thread[]>();
  for (const thread of listThreads(archive).filter(({ isOurs }) => isOurs))
    for (const name of [thread.slug, thread.name, ...thread.aliases])
      remember(byName, toSlug(name), () => []).push(thread);
  return (names, projects, slug, isNew) =>
    names
      .flatMap((name) => byName.get(toSlug(name)) ?? [])
      .filter((own) => own.projects.some((project) => projects.includes(project)))
      .filter((own) => !isNew || own.slug === slug || !exportedSlugs.has(own.slug))
      .sort((a, b) => Number(b.slug === slug) - Number(a.slug === slug) || b.last - a.last)
      .find((own) => existsSync(threadFilePath(own.slug)));
}

/** Entries that have been in a thread here stay where they are, so that no import undoes a merge, split or deletion. */
export function importThread(
  threadStore: ThreadStore,
  findSame: FindSame,
  slug: string,
  text: string,
  machine: string,
): void {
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
  // Without new entries it gets no file here, so its notes have to follow the entries.
  const hasOnlyNotes = fresh.length === 0 && listOwnLines(theirs).length > 0;
  const same =
    findSame(names, projects, slug, fresh.length === entries.length)?.slug ??
    (hasOnlyNotes ? findHolder(threadStore.archive, entries) : undefined);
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
  const ours = readThreadFile(same);
  absorb(ours, [theirs], fresh);
  const [own, other] = [findState(ours), findState(theirs)];
  const knowsAll = listThreadEntries(ours).length <= entries.length;
  if (own && other && !own.edited && other.stamp?.machine === machine && knowsAll)
    own.section.blocks.splice(0, own.length, ...other.section.blocks.slice(0, other.length));
  storeThread(threadStore, ours);
}

/** The slug of the first thread here that has one of these entries. */
function findHolder(archive: Archive, entries: ThreadLine[]): string | undefined {
  for (const { session, from } of entries) {
    const slug = findThreadOf(archive, findSessionId(archive, session) ?? 0, from);
    if (slug && existsSync(threadFilePath(slug)) && listHeld(readThreadFile(slug)).has(entryKey(session, from)))
      return slug;
  }
  return undefined;
}
