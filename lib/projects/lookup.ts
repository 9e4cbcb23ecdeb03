import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Archive } from "../archive/archive.ts";
import {
  findPlaceByCwd,
  findProjectByKey,
  getProject,
  listProjects,
  type NamedProject,
  type Project,
} from "../archive/projects.ts";
import { maskForgotten } from "../redact/forgotten.ts";
import { UsageError } from "../system/errors.ts";
import { join, listAncestors, looksLikePath, resolve } from "../system/folders.ts";
import { dropInvisible } from "../text/invisible.ts";
import { listSome } from "../text/shorten.ts";
import { readHead } from "./head.ts";

const LABELS_SHOWN = 12;

/** The projects that match a name, a label, a remote or a path. If no whole name matches, part of a name is enough. */
export function findProjects(archive: Archive, wanted: string): number[] {
  const isPath = looksLikePath(wanted);
  const atPath = isPath ? projectAt(archive, resolve(process.cwd(), wanted)) : undefined;
  if (atPath) return [atPath];

  const projects = listProjects(archive);
  const lower = wanted.toLowerCase();
  const matching = (fits: (name: string) => boolean): number[] =>
    projects.filter((project) => namesOf(project).some(fits)).map((project) => project.id);
  // Two repositories with one folder name can be told apart only by their labels.
  const labelled = projects.find(({ label }) => label.toLowerCase() === lower);
  if (labelled) return [labelled.id];
  const exact = matching((name) => name === lower);
  return exact.length > 0 || isPath ? exact : matching((name) => name.includes(lower) && !name.includes("/"));
}

/** The projects whose whole name, remote or top folder is exactly this. */
export function findProjectsCalled(archive: Archive, wanted: string): NamedProject[] {
  // On Windows, `/home/zoe/api` may be a folder of this drive or of another machine.
  const names = [wanted, looksLikePath(wanted) ? resolve(process.cwd(), wanted) : wanted].map((name) =>
    name.toLowerCase(),
  );
  return listProjects(archive).filter((project) => namesOf(project).some((name) => names.includes(name)));
}

export function requireProjects(archive: Archive, wanted: string): number[] {
  const found = findProjects(archive, wanted);
  if (found.length > 0) return found;
  const labels = listProjects(archive).map(({ label }) => label);
  throw new UsageError(
    `No project is called "${wanted}". Known projects: ${listSome(labels, LABELS_SHOWN) || "none yet"}.`,
  );
}

export function requireOneProject(archive: Archive, wanted: string): Project {
  const found = requireProjects(archive, wanted).map((id) => getProject(archive, id));
  if (found.length === 1) return found[0] as Project;
  throw new UsageError(`"${wanted}" could mean ${found.map(({ label }) => label).join(" or ")}. Give one of them.`);
}

/** All the names of a project, in lower case. */
export function namesOf({ name, label, keys }: { name: string; label: string; keys: string[] }): string[] {
  return [name, label, ...keys, ...keys.map((key) => basename(key))].map((each) => each.toLowerCase());
}

/** The project of a folder, according to the archive. This does not run git. */
export function projectAt(archive: Archive, cwd: string): number | undefined {
  const find = (folder: string): number | undefined =>
    findPlaceByCwd(archive, folder)?.project ?? findProjectByKey(archive, folder)?.id;
  for (const folder of listAncestors(cwd)) {
    // `forget --match` may have masked a part of the stored path.
    const project = find(folder) ?? find(maskForgotten(dropInvisible(folder)));
    if (project || existsSync(join(folder, ".git"))) return project;
  }
  return undefined;
}

/** Like `projectAt`, but also works in a worktree in which no session has run yet. */
export function projectAround(archive: Archive, cwd: string): number | undefined {
  return projectAt(archive, cwd) ?? projectAt(archive, readHead(cwd)?.gitFolder ?? "/");
}
