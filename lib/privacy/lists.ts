import { homedir } from "node:os";
import { basename } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { listPlaces, listProjects } from "../archive/projects.ts";
import { UsageError } from "../system/errors.ts";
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
  return keys.some((key) => {
    const lower = key?.toLowerCase() ?? "";
    return (
      key &&
      list.some((item) =>
        item.startsWith("/")
          ? `${lower}/`.startsWith(`${item}/`)
          : item === basename(lower) || `/${lower}`.endsWith(`/${item}`),
      )
    );
  });
}

export function findListedProjects(archive: Archive, list: string[]): number[] {
  if (list.length === 0) return [];
  const folders = list.filter((item) => item.startsWith("/"));
  const byPlace = new Set(
    listPlaces(archive)
      .filter(({ root }) => isListed(folders, [root]))
      .map(({ project }) => project),
  );
  return listProjects(archive)
    .filter(({ id, label, keys }) => byPlace.has(id) || isListed(list, [label, ...keys]))
    .map(({ id }) => id);
}

/** The projects whose text must never stand beside another's. */
export function findGuardedProjects(archive: Archive): number[] {
  const lists = readProjectLists();
  return findListedProjects(archive, [...lists.excluded, ...lists.private]);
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
        .replace(/^(?:\w+:\/\/|git@)([^/:]+)[:/]/, "$1/")
        .toLowerCase(),
    )
    .filter(Boolean);
}
