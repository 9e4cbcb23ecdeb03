import type { IndexedEntry } from "../archive/entries.ts";
import { getThread } from "../archive/threads.ts";
import { unique } from "../system/collections.ts";
import { shortHash } from "../system/hash.ts";
import { escapeInline } from "../text/markdown.ts";
import { entryKey } from "../timeline/entry.ts";
import { endLines } from "../timeline/sections.ts";
import {
  addThreadEntries,
  isOurs,
  listField,
  listOwnLines,
  listThreadEntries,
  listThreadFiles,
  nameOf,
  newThreadFile,
  readThreadFile,
  removeBlocks,
  setFields,
  setName,
  type ThreadFile,
  type ThreadLine,
} from "../timeline/thread-file.ts";
import { hasDelivered } from "./evidence.ts";
import { proposeName, toSlug } from "./names.ts";
import { chooseSlug, discard, listHeld, type NewEntry, storeThread, type ThreadStore } from "./thread-store.ts";

// The new file is always saved before the old one is changed, so a crash may double an entry but cannot lose one.

export function createThread(threadStore: ThreadStore, entries: IndexedEntry[], name: string): void {
  storeThread(threadStore, newThreadFile(chooseSlug(name, entries[0]?.project), name), { added: entries });
}

export function extendThread(threadStore: ThreadStore, slug: string, entries: NewEntry[]): void {
  const file = readThreadFile(slug);
  finishMerges(threadStore, file);
  storeThread(threadStore, file, { added: entries });
}

/** A provisional name gives way to the title of a pull request or commit, or to a summary, that came later. The slug stays, for the links. */
export function improveName(threadStore: ThreadStore, slug: string, entries: IndexedEntry[]): void {
  const thread = getThread(threadStore.archive, slug);
  const name = proposeName(entries);
  const isWhole = thread?.entries === entries.length;
  const isBetter = entries.some((entry) => hasDelivered(entry) || entry.source === "model");
  // A summary goes when a part of its session is forgotten, and then the name must not go on telling of it.
  const isFounded = entries.some((entry) => proposeName([entry]) === thread?.name);
  if (!isWhole || !thread.provisional || !thread.isOurs || thread.name === name || (isFounded && !isBetter)) return;
  const file = readThreadFile(slug);
  setName(file, name);
  setFields(file, { provisional: shortHash(nameOf(file)) });
  storeThread(threadStore, file);
}

/** Returns its new slug. The old name stays as an alias. */
export function renameThread(threadStore: ThreadStore, slug: string, name: string): string {
  const file = readThreadFile(slug);
  const old = namesOf(file);
  setName(file, name);
  file.slug = chooseSlug(name, listField(file, "projects")[0], slug);
  setAliases(file, old);
  setFields(file, { provisional: undefined });
  storeThread(threadStore, file);
  return file.slug;
}

export function mergeThreads(threadStore: ThreadStore, from: string[], into: string): void {
  mergeFiles(threadStore, from.map(readThreadFile), readThreadFile(into));
}

/** A file need not have been saved yet. The target gains the `added` entries too. */
export function mergeFiles(
  threadStore: ThreadStore,
  sources: ThreadFile[],
  target: ThreadFile,
  added?: NewEntry[],
): void {
  absorb(target, sources, sources.flatMap(listThreadEntries));
  storeThread(threadStore, target, { added });
  for (const source of sources) if (source.original) discard(threadStore, source);
}

/** What every merge does, an import's too: the target gains these entries, and the sources' names, splits and notes. */
export function absorb(target: ThreadFile, sources: ThreadFile[], entries: ThreadLine[]): void {
  const all = [...sources, target];
  moveEntries(entries, target);
  // Of two threads with one name, only the slug tells the source.
  const names = sources.flatMap((file) => [...namesOf(file), ...(nameOf(file) === nameOf(target) ? [file.slug] : [])]);
  setAliases(target, [...listField(target, "aliases"), ...names]);
  const apart = unique(all.flatMap((file) => listField(file, "apart")));
  setFields(target, { apart: apart.filter((slug) => !all.some((file) => file.slug === slug)) });
  for (const source of sources) moveOwnLines(source, target);
}

/** From the first paragraph that says something new, so that importing the same notes again adds nothing. */
function moveOwnLines(source: ThreadFile, target: ThreadFile): void {
  const own = listOwnLines(source);
  if (own.length === 0) return;
  const held = new Set(listOwnLines(target));
  const firstNew = own.findIndex((line) => line && !held.has(line) && !line.startsWith("## From "));
  if (firstNew < 0) return;
  const fresh = own.slice(own.lastIndexOf("", firstNew) + 1);
  const [heading, ...lines] = endLines(target, [`## From ${escapeInline(nameOf(source))}`, "", ...fresh]);
  target.sections.push({ heading, blocks: [{ lines }, { lines: [""] }] });
}

/** Moves the chosen entries to a new thread, which is never merged back unasked. Returns its slug. */
export function splitThread(
  threadStore: ThreadStore,
  slug: string,
  chosen: (entry: ThreadLine) => boolean,
  name: string,
): string {
  const source = readThreadFile(slug);
  const entries = listThreadEntries(source).filter(chosen);
  const target = newThreadFile(chooseSlug(name, undefined), name);
  moveEntries(entries, target);
  setFields(target, { apart: [slug] });
  storeThread(threadStore, target);
  removeBlocks(
    source,
    entries.map(({ block }) => block),
  );
  setFields(source, { apart: [...listField(source, "apart"), target.slug] });
  storeThread(threadStore, source);
  return target.slug;
}

function moveEntries(entries: ThreadLine[], target: ThreadFile): void {
  const held = listHeld(target);
  const missing = entries.filter(({ session, from }) => !held.has(entryKey(session, from)));
  addThreadEntries(
    target,
    missing.map(({ from, block }) => ({ from, lines: block.lines.map((line) => line.replace(/\r$/, "")) })),
  );
}

/** Whether `old` was renamed or merged to become `current`, which lacks nothing of it. */
export function isSuperseded(old: ThreadFile, current: ThreadFile): boolean {
  return (
    old.slug !== current.slug &&
    isOurs(old) &&
    listFormerSlugs(listField(current, "aliases")).includes(old.slug) &&
    holdsAll(current, old)
  );
}

/** Its entries, and all that the user wrote in it. */
export function holdsAll(whole: ThreadFile, part: ThreadFile): boolean {
  const held = listHeld(whole);
  const lines = new Set(listUserLines(whole));
  return [...listHeld(part)].every((key) => held.has(key)) && listUserLines(part).every((line) => lines.has(line));
}

/** A kill between the two writes of a merge leaves the source behind. */
function finishMerges(threadStore: ThreadStore, target: ThreadFile): void {
  const former = new Set(listFormerSlugs(listField(target, "aliases")));
  if (former.size === 0) return;
  const sources = listThreadFiles().filter((slug) => former.has(slug));
  for (const source of sources.map(readThreadFile)) if (isSuperseded(source, target)) discard(threadStore, source);
}

function listUserLines(file: ThreadFile): string[] {
  const underEntries = listThreadEntries(file).flatMap(({ block }) => block.lines.slice(1));
  return [...listOwnLines(file), ...underEntries].map((line) => line.trim()).filter(Boolean);
}

export function listFormerSlugs(aliases: string[]): string[] {
  return aliases.flatMap((alias) => [alias, toSlug(alias)]);
}

function namesOf(file: ThreadFile): string[] {
  const name = nameOf(file);
  return [...listField(file, "aliases"), name, ...(toSlug(name) === file.slug ? [] : [file.slug])];
}

function setAliases(file: ThreadFile, names: string[]): void {
  setFields(file, { aliases: unique(names).filter((name) => name !== nameOf(file) && name !== file.slug) });
}
