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
import type { Checkout } from "./checkout.ts";

/** The project that a checkout belongs to. Worktrees and clones of one repository get the same. */
export function identifyProject(archive: Archive, { main, remote, created = 0 }: Checkout): Project {
  const known = findProjectByKey(archive, main);
  const holder = remote === undefined ? undefined : findProjectByKey(archive, remote);
  if (known && (!remote || (known.remote && holder?.id === known.id))) return known;
  // The same clone may get another remote. A new clone in the old folder, with another remote, is another repository.
  const sameClone = known && (!known.remote || created <= known.created) ? known : undefined;
  const namedAfterRemote = remote && holder?.name === basename(remote) ? holder : undefined;
  const name = basename(main, ".git") || "unknown";
  const project =
    sameClone ?? namedAfterRemote ?? createProject(archive, name, chooseLabel(archive, name, remote ?? main));
  assignKey(archive, main, project.id);
  return remote ? attachRemote(archive, { ...project, remote }, remote) : project;
}

/** For a project that git could not be asked about: a transcript shows where it pushes. */
export function learnRemote(archive: Archive, id: number, remote: string): void {
  const project = getProject(archive, id);
  if (!project.remote && findProjectByKey(archive, remote)?.id !== id) attachRemote(archive, project, remote);
}

/** Of two projects that turn out to be one, the older lends its name, unless the newer has the remote's. */
function attachRemote(archive: Archive, project: Project, remote: string): Project {
  const holder = findProjectByKey(archive, remote) ?? project;
  if (holder.id !== project.id) mergeProject(archive, project.id, holder.id);
  const [older, newer] = holder.id < project.id ? [holder, project] : [project, holder];
  // Once two of its keys agree on a name, that is its name.
  const isSettled = listProjects(archive).some(
    ({ id, keys }) => id === holder.id && keys.filter((key) => basename(key) === older.name).length > 1,
  );
  const isBetter =
    newer.name === older.name ? newer.label.length < older.label.length : newer.name === basename(remote) && !isSettled;
  const { name, label } = isBetter ? newer : older;
  const merged = { ...holder, name, label, remote: project.remote ?? holder.remote };
  assignKey(archive, remote, merged.id);
  saveProject(archive, merged);
  return merged;
}

/** The first project of a name keeps it, since the log is written with it. The next gets its owner or parent folder too. */
function chooseLabel(archive: Archive, name: string, key: string): string {
  const taken = new Set(listProjects(archive).map(({ label }) => label));
  const above = key.split("/").slice(0, -1).filter(Boolean);
  const labels = [name, ...above.map((_, depth) => [...above.slice(-1 - depth), name].join("/"))];
  return labels.find((label) => !taken.has(label)) ?? `${name} (${taken.size})`;
}
