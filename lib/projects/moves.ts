import { constants } from "node:fs";
import { basename } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { findLastSighting, listSightings, markAway, type Sighting, saveSighting } from "../archive/folders.ts";
import { assignKey, getProject, listProjects, saveProject } from "../archive/projects.ts";
import { redact } from "../redact/redact.ts";
import { remember } from "../system/collections.ts";
import { isAllowed, listFolder } from "../system/files.ts";
import { dirname, isAbsolute, join } from "../system/folders.ts";
import type { Checkout } from "./checkout.ts";
import { readFolderId } from "./folder-id.ts";
import { readGit } from "./git.ts";
import { chooseLabel } from "./labels.ts";

/**
 * Records the id of each project's folder. If a folder has left its path, it is looked for in the same parent folder.
 */
export function followRenamedFolders(archive: Archive): void {
  const sightings = listSightings(archive);
  const seen = new Set(sightings.map(({ path }) => path));
  const unseen = listProjects(archive).flatMap(({ id: project, keys }) =>
    keys.flatMap((path) => {
      const id = isAbsolute(path) && !seen.has(path) && readFolderId(path);
      return id ? [{ id, path, project, head: null }] : [];
    }),
  );
  const left = sightings.filter(({ id, path, isAway }) => !isAway && readFolderId(path) !== id);
  if (unseen.length + left.length === 0) return;

  const parents = new Map<string, Map<string | undefined, string>>();
  archive.write(() => {
    for (const sighting of unseen) saveSighting(archive, sighting);
    for (const sighting of left) {
      const parent = dirname(sighting.path);
      const path = remember(parents, parent, () => mapFoldersIn(parent)).get(sighting.id);
      markAway(archive, sighting);
      if (path) followFolder(archive, sighting.id, redact(path));
    }
  });
}

/**
 * If the folder was last seen at another path, its project gets the new path. A project that was named after the folder
 * also gets the new name.
 */
export function followFolder(archive: Archive, id: string, path: string): void {
  const last = findLastSighting(archive, "id", id);
  if (!last || last.path === path) return;
  assignKey(archive, path, last.project);
  saveSighting(archive, { ...last, path });
  const project = getProject(archive, last.project);
  const name = basename(path, ".git");
  const wasNamedAfterFolder =
    project.name === basename(last.path, ".git") && project.name !== basename(project.remote ?? "");
  if (wasNamedAfterFolder && name !== project.name && readFolderId(last.path) !== id)
    saveProject(archive, { ...project, name, label: chooseLabel(archive, name, path, { own: project.id }) });
}

/**
 * Whether this path used to hold another folder, which has since moved or had a different git history. A restored copy
 * of the same repository does not count.
 */
export function hasReplacedAnother(archive: Archive, { root, main, folderId, head }: Checkout): boolean {
  const last = folderId ? findLastSighting(archive, "path", main) : undefined;
  if (!last || last.id === folderId) return false;
  return (
    hasMovedOn(archive, last) || (!!last.head && !!head && readGit(root, ["cat-file", "-e", last.head]) === undefined)
  );
}

function hasMovedOn(archive: Archive, { id, path }: Sighting): boolean {
  return findLastSighting(archive, "id", id)?.path !== path;
}

/** The paths of the folders in this one, by their ids. */
function mapFoldersIn(parent: string): Map<string | undefined, string> {
  const paths = (isAllowed(parent, constants.R_OK) ? listFolder(parent) : []).map((name) => join(parent, name));
  return new Map(paths.map((path) => [readFolderId(path), path]));
}
