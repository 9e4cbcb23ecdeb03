import { basename } from "node:path";
import type { Archive } from "../archive/archive.ts";
import {
  assignKey,
  createProject,
  findProjectByKey,
  getProject,
  listProjects,
  mergeProject,
  type Project,
  saveProject,
} from "../archive/projects.ts";
import { groupBy } from "../system/collections.ts";
import type { Checkout } from "./checkout.ts";

/** The project that a checkout belongs to. Worktrees and clones of one repository get the same. */
export function identifyProject(archive: Archive, { main, remote, created = 0 }: Checkout): Project {
  const known = findProjectByKey(archive, main);
  if (known && (!remote || (known.remote && findProjectByKey(archive, remote)?.id === known.id))) return known;
  // The same clone may get another remote. A new clone in the old folder, with another remote, is another repository.
  const project =
    known && (!known.remote || created <= known.created)
      ? known
      : createProject(archive, basename(main, ".git") || "unknown");
  assignKey(archive, main, project.id);
  const identified = remote ? attachRemote(archive, { ...project, remote }, remote) : project;
  relabelProjects(archive);
  return identified;
}

/** For a project that git could not be asked about: a transcript shows where it pushes. */
export function learnRemote(archive: Archive, id: number, remote: string): void {
  const project = getProject(archive, id);
  if (project.remote || findProjectByKey(archive, remote)?.id === id) return;
  attachRemote(archive, project, remote);
  relabelProjects(archive);
}

function attachRemote(archive: Archive, project: Project, remote: string): Project {
  const holder = findProjectByKey(archive, remote) ?? project;
  if (holder.id !== project.id) mergeProject(archive, project.id, holder.id);
  const name = project.name.toLowerCase() === basename(remote) ? project.name : holder.name;
  const merged = { ...holder, name, remote: holder.remote ?? project.remote };
  assignKey(archive, remote, merged.id);
  saveProject(archive, merged);
  return merged;
}

/** Projects with one name are told apart by their owner or the folders above them. */
function relabelProjects(archive: Archive): void {
  for (const namesakes of groupBy(listProjects(archive), (project) => project.name).values()) {
    const labelsAt = (depth: number): string[] =>
      namesakes.map(({ name, keys }) => [...(keys[0]?.split("/").slice(-1 - depth, -1) ?? []), name].join("/"));
    const labels = [0, 1, 2, 3].map(labelsAt).find((all) => new Set(all).size === all.length);
    namesakes.forEach((project, index) => {
      const label = labels?.[index] ?? project.keys[0] ?? project.name;
      if (label !== project.label) saveProject(archive, { ...project, label });
    });
  }
}
