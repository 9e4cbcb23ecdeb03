import { basename, posix } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { saveSighting } from "../archive/folders.ts";
import {
  assignKey,
  createProject,
  findProjectByKey,
  getProject,
  listAliases,
  listProjects,
  mergeProject,
  type Project,
  saveProject,
} from "../archive/projects.ts";
import type { Checkout } from "./checkout.ts";
import { chooseLabel } from "./labels.ts";
import { followFolder, hasReplacedAnother } from "./moves.ts";

/** The project that a checkout belongs to. Worktrees and clones of one repository get the same project. */
export function identifyProject(archive: Archive, checkout: Checkout, preferredLabel?: string): Project {
  const { main, remote, folderId, head } = checkout;
  if (folderId) followFolder(archive, folderId, main);
  const known = findProjectByKey(archive, main);
  // If both the checkout and the known project have a remote, comparing the remotes is enough.
  const isReplaced = !(remote && known?.remote) && hasReplacedAnother(archive, checkout);
  const project = chooseProject(archive, checkout, isReplaced ? undefined : known, preferredLabel);
  if (folderId) saveSighting(archive, { id: folderId, path: main, project: project.id, head: head ?? null });
  return project;
}

/** `known` is the project that the checkout's folder has belonged to so far. */
function chooseProject(
  archive: Archive,
  { main, remote, created = 0 }: Checkout,
  known?: Project,
  preferredLabel?: string,
): Project {
  const holder = remote === undefined ? undefined : findProjectByKey(archive, remote);
  if (known && (!remote || (known.remote && holder?.id === known.id))) return known;
  // A clone stays the same project if its remote changes. A new clone in the old folder, with another remote, does not.
  const sameClone = known && (!known.remote || created <= known.created) ? known : undefined;
  const namedAfterRemote = remote && holder?.name === basename(remote) ? holder : undefined;
  const name = posix.basename(main, ".git") || "unknown";
  const project =
    sameClone ??
    namedAfterRemote ??
    createProject(archive, name, chooseLabel(archive, name, remote ?? main, { preferred: preferredLabel }));
  assignKey(archive, main, project.id);
  return remote ? attachRemote(archive, { ...project, remote }, remote) : project;
}

/** Gives a project without a known remote the one that a transcript shows it pushing to. */
export function learnRemote(archive: Archive, id: number, remote: string): void {
  const project = getProject(archive, id);
  const isOfSubmodule = listAliases(archive, id).includes(remote);
  if (!project.remote && !isOfSubmodule && findProjectByKey(archive, remote)?.id !== id)
    attachRemote(archive, project, remote);
}

/**
 * Gives the project this remote, and merges it with any project that already has the remote. The older project's name
 * is kept, unless the newer one is named after the remote.
 */
function attachRemote(archive: Archive, project: Project, remote: string): Project {
  const holder = findProjectByKey(archive, remote) ?? project;
  if (holder.id !== project.id) mergeProject(archive, project.id, holder.id);
  const [older, newer] = holder.id < project.id ? [holder, project] : [project, holder];
  // Once two of a project's folders or remotes end in its name, the name no longer changes.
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
