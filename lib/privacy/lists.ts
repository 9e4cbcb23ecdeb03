import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { getProject, listPlaces, listProjects } from "../archive/projects.ts";
import { FORGOTTEN } from "../redact/fingerprint.ts";
import { maskForgotten, reloadForgotten } from "../redact/forgotten.ts";
import { unique } from "../system/collections.ts";
import { UsageError } from "../system/errors.ts";
import { isInside, listAncestors } from "../system/folders.ts";
import { readJsonFile } from "../system/json-file.ts";
import { paths } from "../system/paths.ts";

/** The settings `excludedProjects` and `privateProjects`: names, remotes or folders, in lower case. */
export interface ProjectLists {
  excluded: string[];
  private: string[];
}

/** Read here and not with the other settings, so that a hook need not load them. If they cannot be read, nothing goes on. */
export function readProjectLists(): ProjectLists {
  const { excludedProjects, privateProjects } = (readJsonFile(paths.config) ?? {}) as Record<string, unknown>;
  return {
    excluded: readList(excludedProjects, "excludedProjects"),
    private: readList(privateProjects, "privateProjects"),
  };
}

/** Whether any of these folders or remotes is on the list, by itself, by its last part or by a folder above it. */
export function isListed(list: string[], keys: (string | undefined)[]): boolean {
  return keys.some((key) => key && list.some((item) => covers(item, key.toLowerCase())));
}

/** With `mask`, those that would be on the list once it has gone over their names. */
export function findListedProjects(archive: Archive, list: string[], mask = (name: string): string => name): number[] {
  if (list.length === 0) return [];
  const folders = list.filter(mayBeFolder);
  const places = listPlaces(archive).filter(({ root, cwd }) => isListed(folders, [mask(root), mask(cwd)]));
  const byPlace = new Set(places.map(({ project }) => project));
  return listProjects(archive)
    .filter(({ id, label, keys }) => byPlace.has(id) || isListed(list, [label, ...keys].map(mask)))
    .map(({ id }) => id);
}

/**
 * The one decision of who may see or send what. An excluded project is hidden from `everyone`, exports and the model
 * included. A private one is also hidden from `otherProjects`: their sessions, their model calls and shared summaries.
 * `inside` is the project that is asking.
 */
export function findHiddenFrom(
  archive: Archive,
  audience: "everyone" | "otherProjects",
  inside?: () => number | undefined,
): number[] {
  const lists = readProjectLists();
  const secret = audience === "everyone" ? [] : findListedProjects(archive, lists.private);
  const own = secret.length > 0 ? inside?.() : undefined;
  const hidden = [...findListedProjects(archive, lists.excluded), ...secret.filter((project) => project !== own)];
  return unique(hidden).sort((a, b) => a - b);
}

/** A list holds a project by its stored names. Masking a part of one must not set the project free. */
export function refuseToUnguard(archive: Archive, mask: (name: string) => string): void {
  for (const [kind, list] of Object.entries(readProjectLists())) {
    const held = findListedProjects(archive, [...list, ...list.map(mask)], mask);
    const freed = findListedProjects(archive, list).find((id) => !held.includes(id));
    if (freed === undefined) continue;
    const label = getProject(archive, freed).label;
    throw new UsageError(
      `That text is part of the name that keeps ${label} ${kind}. Add "${label}" to ${kind}Projects first.`,
    );
  }
}

function covers(item: string, key: string): boolean {
  if (mayBeFolder(item) && isInside(key, item)) return true;
  return !item.startsWith("/") && (item === basename(key) || `/${key}`.endsWith(`/${item}`));
}

function readList(value: unknown, name: string): string[] {
  const items = typeof value === "string" ? value.split(",") : (value ?? []);
  if (!Array.isArray(items) || !items.every((item) => typeof item === "string")) {
    throw new UsageError(`${name} in ${paths.config} must be a list of names or folders, such as ["client-app"].`);
  }
  return items
    .map((item) =>
      item
        .trim()
        .replace(/^~(?=\/)/, homedir())
        .replace(/(?:\.git)?\/*$/, "")
        .replace(/^(?:\w+:\/\/|git@)([^/:]+)[:/]/, "$1/"),
    )
    .filter(Boolean)
    .map((item) => (item.startsWith("/") ? widenToRepository(item) : item).toLowerCase())
    .flatMap(addMaskedForm);
}

/** Commits, entries and summaries are of a whole repository, so no part of one can be hidden alone. No git is started. */
function widenToRepository(folder: string): string {
  const found = listAncestors(folder).find((above) => above === homedir() || existsSync(join(above, ".git")));
  return found && found !== homedir() ? found : folder;
}

/** `forget --match` masks the stored names that an item is compared with. */
function addMaskedForm(item: string): string[] {
  reloadForgotten();
  const masked = maskForgotten(item);
  return masked === item ? [item] : [item, masked];
}

/** A mask may have taken a folder's first slash. */
function mayBeFolder(item: string): boolean {
  return item.startsWith("/") || item.startsWith(FORGOTTEN);
}
