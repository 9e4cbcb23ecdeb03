import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Archive } from "../archive/archive.ts";
import type { Place } from "../archive/projects.ts";
import { listAncestors } from "../system/folders.ts";
import { guessWorktree, inspectCheckout } from "./checkout.ts";
import { findProjectOfCheckout } from "./here.ts";

/** A file, the same in every worktree and clone. Outside any known project its path is absolute. */
export interface Location {
  project?: number;
  path: string;
}

/** The project of each checkout, by its root. */
export type Roots = Map<string, number>;

export function mapRoots(places: Place[]): Roots {
  return new Map(places.map(({ root, project }) => [root, project]));
}

/** From the innermost checkout that holds the file. */
export function locateFile(roots: Roots, file: string): Location {
  const worktree = guessWorktree(dirname(file));
  for (const folder of listAncestors(dirname(file))) {
    const project = roots.get(folder) ?? (folder === worktree?.root ? roots.get(worktree.main) : undefined);
    if (project) return { project, path: file.slice(folder.length + 1) };
  }
  return { path: file };
}

/** Asks git as well, since no session need have run in this worktree or clone. */
export function locateFileOnDisk(archive: Archive, roots: Roots, file: string): Location {
  const folder = listAncestors(dirname(file)).find((each) => roots.has(each) || existsSync(each)) ?? "/";
  const checkout = roots.has(folder) ? undefined : inspectCheckout(folder);
  const project = checkout && (roots.get(checkout.root) ?? findProjectOfCheckout(archive, checkout));
  return locateFile(checkout && project ? new Map(roots).set(checkout.root, project) : roots, file);
}
