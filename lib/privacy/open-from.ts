import { type Archive, openForReading } from "../archive/archive.ts";
import { hideProjects } from "../archive/hide.ts";
import { projectAt } from "../projects/lookup.ts";
import { findListedProjects, readProjectLists } from "./lists.ts";

/** The archive as it may be seen from this folder: without excluded projects, and without private ones but its own. */
export function openArchiveFrom(cwd: string): Archive {
  const lists = readProjectLists();
  const archive = openForReading();
  const secret = findListedProjects(archive, lists.private);
  const here = secret.length > 0 ? projectAt(archive, cwd) : undefined;
  const hidden = [...findListedProjects(archive, lists.excluded), ...secret.filter((project) => project !== here)];
  return hidden.length > 0 ? hideProjects(archive, hidden) : archive;
}
