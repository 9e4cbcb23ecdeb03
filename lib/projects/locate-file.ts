import { existsSync } from "node:fs";
import type { Archive } from "../archive/archive.ts";
import type { Place } from "../archive/projects.ts";
import { dirname, listAncestors, pathBelow, toComparable } from "../system/folders.ts";
import { guessWorktree, inspectCheckout } from "./checkout.ts";
import { findProjectOfCheckout } from "./here.ts";

/** Identifies a file in the same way in every worktree and clone. Outside any known project, its path is absolute. */
export interface Location {
  project?: number;
  path: string;
}

/** The project of each checkout, by its root as `toComparable` gives it. */
export type Roots = Map<string, number>;

export function mapRoots(places: Place[]): Roots {
  return new Map(places.map(({ root, project }) => [toComparable(root), project]));
}

/** Locates the file relative to the innermost checkout that contains it. */
export function locateFile(roots: Roots, file: string): Location {
  const worktree = guessWorktree(dirname(file));
  for (const folder of listAncestors(dirname(file))) {
    const project =
      projectOf(roots, folder) ?? (folder === worktree?.root ? projectOf(roots, worktree.main) : undefined);
    if (project) return { project, path: pathBelow(folder, file) ?? file };
  }
  return { path: file };
}

/** Like `locateFile`, but also asks git, in case no session has run in this worktree or clone. */
export function locateFileOnDisk(archive: Archive, roots: Roots, file: string): Location {
  const folder = listAncestors(dirname(file)).find((each) => projectOf(roots, each) || existsSync(each)) ?? "/";
  const checkout = projectOf(roots, folder) ? undefined : inspectCheckout(folder);
  const project = checkout && (projectOf(roots, checkout.root) ?? findProjectOfCheckout(archive, checkout));
  return locateFile(checkout && project ? new Map(roots).set(toComparable(checkout.root), project) : roots, file);
}

function projectOf(roots: Roots, root: string): number | undefined {
  return roots.get(toComparable(root));
}
