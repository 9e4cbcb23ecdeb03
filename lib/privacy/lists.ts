import { existsSync } from "node:fs";
import type { Archive } from "../archive/archive.ts";
import {
  getProject,
  listAllNames,
  listPlaces,
  listProjects,
  type NamedProject,
  type Place,
} from "../archive/projects.ts";
import { listNamesakes } from "../projects/namesakes.ts";
import { unique } from "../system/collections.ts";
import { UsageError } from "../system/errors.ts";
import { isAbsolute, listAncestors } from "../system/folders.ts";
import { readJsonFile } from "../system/json-file.ts";
import { paths } from "../system/paths.ts";
import { isListed, isRepositoryTop, mayBeFolder, spellOut } from "./match.ts";

/**
 * The settings `excludedProjects` and `privateProjects`. Each item is a name, remote or folder, expanded by `spellOut`.
 */
export interface ProjectLists {
  excluded: string[];
  private: string[];
}

export type Audience = "everyone" | "otherProjects";

type Mask = (name: string) => string;

/**
 * The lists are read apart from the other settings, so that a hook need not load those. Throws if they cannot be read.
 */
export function readProjectLists(): ProjectLists {
  const { excludedProjects, privateProjects } = (readJsonFile(paths.config) ?? {}) as Record<string, unknown>;
  return {
    excluded: readList(excludedProjects, "excludedProjects"),
    private: readList(privateProjects, "privateProjects"),
  };
}

/** The ids of the projects that are on the list. With `mask`, their names are masked before they are compared. */
export function findListedProjects(archive: Archive, list: string[], mask?: Mask): number[] {
  return list.length === 0 ? [] : createListMatcher(archive)(list, mask);
}

/** Returns a `findListedProjects` that reads the projects only once, for a caller with several lists. */
export function createListMatcher(archive: Archive): (list: string[], mask?: Mask) => number[] {
  const [projects, places] = [listProjects(archive), listPlaces(archive)];
  return (list, mask = (name) => name) => selectListed(projects, places, list, mask);
}

function selectListed(projects: NamedProject[], places: Place[], list: string[], mask: Mask): number[] {
  const folders = list.filter(mayBeFolder);
  const named = new Set([
    ...places.filter(({ root, cwd }) => isListed(folders, [mask(root), mask(cwd)])).map(({ project }) => project),
    ...projects.filter((project) => isListed(list, listAllNames(project).map(mask))).map(({ id }) => id),
  ]);
  const tops = new Set([
    ...places.filter(({ project }) => named.has(project)).map(({ root }) => root),
    ...projects.filter(({ id }) => named.has(id)).flatMap(({ keys }) => keys),
  ]);
  const isListedTop = (folder: string): boolean =>
    (tops.has(folder) || isListed(list, [mask(folder)])) && isRepositoryTop(folder);
  // A submodule is listed if the repository around it is, and a removed worktree if the repository it is named after
  // is.
  const hasListedOwner = ({ remote, keys }: NamedProject): boolean =>
    keys
      .filter((key) => isAbsolute(key))
      .flatMap(listAncestors)
      .some(
        (folder) => isListedTop(folder) || (!remote && listNamesakes(folder).some(isListedTop) && !existsSync(folder)),
      );
  return projects.filter((project) => named.has(project.id) || hasListedOwner(project)).map(({ id }) => id);
}

/**
 * The only place that decides which projects may be seen or sent. An excluded project is hidden from `everyone`,
 * including exports and the model. A private one is also hidden from `otherProjects`, which means their sessions, their
 * model calls and shared summaries. `inside` gives the project that is asking.
 */
export function findHiddenFrom(archive: Archive, audience: Audience, inside?: () => number | undefined): number[] {
  const lists = readProjectLists();
  const secret = audience === "everyone" ? [] : findListedProjects(archive, lists.private);
  const own = secret.length > 0 ? inside?.() : undefined;
  const hidden = [...findListedProjects(archive, lists.excluded), ...secret.filter((project) => project !== own)];
  return unique(hidden).sort((a, b) => a - b);
}

/**
 * A list matches a project by its stored names. This throws if masking part of a name would take a project off a list.
 */
export function refuseToUnguard(archive: Archive, mask: Mask): void {
  for (const [kind, list] of Object.entries(readProjectLists())) {
    const held = findListedProjects(archive, [...list, ...list.map(mask)], mask);
    const freed = findListedProjects(archive, list).find((id) => !held.includes(id));
    if (freed === undefined) continue;
    const label = getProject(archive, freed).label;
    throw new UsageError(
      `Masking that text would change a name of ${label}, and the project would no longer be ${kind}. Add "${label}" to ${kind}Projects first.`,
    );
  }
}

function readList(value: unknown, name: string): string[] {
  const items = typeof value === "string" ? value.split(",") : (value ?? []);
  if (!Array.isArray(items) || !items.every((item) => typeof item === "string")) {
    throw new UsageError(`${name} in ${paths.config} must be a list of names or folders, such as ["client-app"].`);
  }
  return unique(items.flatMap(spellOut));
}
