import { basename } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { findProjectByKey, listProjects } from "../archive/projects.ts";
import { projectAt, requireOneProject } from "../projects/lookup.ts";
import { isAbsolute } from "../system/folders.ts";
import type { Task } from "./task.ts";

export function isInProjects(archive: Archive, { project }: Task, projects: number[]): boolean {
  return project !== null && projects.includes(findProjectByKey(archive, project)?.id ?? 0);
}

export function labelProject(archive: Archive, key: string): string {
  return findProjectByKey(archive, key)?.label ?? basename(key);
}

export function requireProjectKey(archive: Archive, name: string): string | null {
  return chooseKey(archive, requireOneProject(archive, name).id);
}

/** A repository in which no session has run yet gets the key that the archive will give it. */
export async function findProjectKeyAt(archive: Archive, cwd: string): Promise<string | null> {
  const known = projectAt(archive, cwd);
  if (known) return chooseKey(archive, known);
  const checkout = (await import("../projects/checkout.ts")).inspectCheckout(cwd);
  return checkout?.remote ?? checkout?.main ?? null;
}

/** The remote is preferred to a folder, because it is the same on every machine. */
function chooseKey(archive: Archive, id: number): string | null {
  const project = listProjects(archive).find((each) => each.id === id);
  return project?.remote && !isAbsolute(project.remote) ? project.remote : (project?.keys[0] ?? null);
}
