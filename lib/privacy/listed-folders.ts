import { basename } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { listSightings } from "../archive/folders.ts";
import { listAllNames, listLoggedProjects, listProjects } from "../archive/projects.ts";
import { readKeys } from "../journal/read.ts";
import { readFolderId } from "../projects/folder-id.ts";
import { listAncestors } from "../system/folders.ts";
import { shortHash } from "../system/hash.ts";
import { type Audience, createListMatcher, readProjectLists } from "./lists.ts";
import { isListed, mayBeFolder } from "./match.ts";

// The lists of excluded and private projects name a folder by its path or its name, and a rename changes both. So the
// journal records "listings": a folder's id, with the hash of the list item that matched the folder. A listing has no
// effect once its item is off the list. The hash of a project's name is recorded in the same way, because day files
// identify a project only by its name.

/** The list item that matched this folder before it was renamed or moved. A path also covers the folders below it. */
export function findFormerListing(archive: Archive, list: string[], folder: string): string | undefined {
  if (list.length === 0) return undefined;
  const listings = readListings(archive);
  if (listings.size === 0) return undefined;
  const [own, all] = [[readFolderId(folder)], listAncestors(folder).map(readFolderId)];
  return list.find((item) => (mayBeFolder(item) ? all : own).some((id) => id && listings.has(nameListing(id, item))));
}

/**
 * The hidden projects that appear in the log but not in the archive. A rebuilt archive lacks the projects that are
 * excluded or have no transcripts left.
 */
export function findHiddenInLog(archive: Archive, audience: Audience): string[] {
  const lists = readProjectLists();
  const list = audience === "everyone" ? lists.excluded : [...lists.excluded, ...lists.private];
  if (list.length === 0) return [];
  const endings = list.map((item) => basename(item)).filter((name) => /[^*]/.test(name));
  const listings = readListings(archive);
  const wasListed = (name: string): boolean => list.some((item) => listings.has(nameListing(shortHash(name), item)));
  const stored = new Set(listProjects(archive).flatMap(listAllNames));
  return listLoggedProjects(archive).filter(
    (name) => !stored.has(name) && (wasListed(name) || isListed(endings, [name])),
  );
}

/** Keeps a listing in memory. `saveListings` is a separate step, because a dry run and `doctor` write nothing. */
export function noteListing(archive: Archive, id: string | undefined, item: string): void {
  if (id) archive.notedListings.add(nameListing(id, item));
}

/** Notes a listing for each folder and each name of the archive's excluded and private projects. */
export function noteListedProjects(archive: Archive): void {
  const lists = readProjectLists();
  const items = [...lists.excluded, ...lists.private];
  if (items.length === 0) return;
  const match = createListMatcher(archive);
  const identifiers = [
    ...listSightings(archive),
    ...listProjects(archive).flatMap(({ id: project, label, aliases }) =>
      [label, ...aliases].map((name) => ({ id: shortHash(name), project })),
    ),
  ];
  for (const item of items) {
    const projects = match([item]);
    for (const { id, project } of identifiers) if (projects.includes(project)) noteListing(archive, id, item);
  }
}

function readListings(archive: Archive): Set<string> {
  return new Set([...readKeys("listed").keys(), ...archive.notedListings]);
}

function nameListing(id: string, item: string): string {
  return `${id} ${shortHash(item)}`;
}
