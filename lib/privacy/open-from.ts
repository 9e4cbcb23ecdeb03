import { type Archive, openForReading } from "../archive/archive.ts";
import { hideProjects } from "../archive/hide.ts";
import { projectAt } from "../projects/lookup.ts";
import { maskForgotten } from "./forgotten.ts";
import { findListedProjects, readProjectLists } from "./lists.ts";

/** The archive as it may be seen from this folder: without excluded projects, and without private ones but its own. */
export function openArchiveFrom(cwd: string): Archive {
  const lists = readProjectLists();
  const archive = openForReading();
  const secret = findListedProjects(archive, lists.private);
  // The stored path is masked, unless it was another machine that forgot a part of it.
  const here = secret.length > 0 ? [cwd, maskForgotten(cwd)].map((folder) => projectAt(archive, folder)) : [];
  const hidden = [
    ...findListedProjects(archive, lists.excluded),
    ...secret.filter((project) => !here.includes(project)),
  ];
  return hidden.length > 0 ? hideProjects(archive, hidden) : archive;
}
