import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { listHiddenNames } from "../archive/hide.ts";
import { listProjects } from "../archive/projects.ts";
import type { Scope } from "../archive/scope.ts";
import { getSession } from "../archive/sessions.ts";
import { readProjectLists } from "../privacy/lists.ts";
import { isListed } from "../privacy/match.ts";
import { projectAround } from "../projects/lookup.ts";
import { redact } from "../redact/redact.ts";
import { isSamePath, listAncestors, toStoredPath } from "../system/folders.ts";
import { type NoteFile, startOfNote } from "./note-file.ts";
import { readNoteFiles } from "./redact-note.ts";

/** A note, with what the archive knows of its project. */
export interface Remembered extends NoteFile {
  /** Undefined until a session of the project is logged. */
  projectId?: number;
  label: string | null;
  /** Whether the note belongs to the repository that the command runs in. */
  isHere: boolean;
}

/** The notes that may be seen from this folder, the latest first. `archive` comes from `openArchiveFrom`. */
export function listRemembered(archive: Archive, cwd: string, notes: NoteFile[] = readNoteFiles()): Remembered[] {
  if (notes.length === 0) return [];
  const lists = readProjectLists();
  const hidden = listHiddenNames(archive);
  const [here, root] = [projectAround(archive, cwd), redact(findRoot(cwd))];
  return placeNotes(archive, notes)
    .map((note) => ({
      ...note,
      isHere: isSamePath(note.folder ?? "", root) || (here !== undefined && note.projectId === here),
    }))
    .filter(({ project, folder, isHere }) => {
      if (isListed(lists.excluded, [project, folder])) return false;
      if (isListed(lists.private, [project, folder])) return isHere;
      return !hidden.some((name) => name === project || name === folder);
    });
}

/** Adds each note's project. This does not hide the notes of private or excluded projects. */
export function placeNotes(archive: Archive, notes: NoteFile[]): Remembered[] {
  const projects = listProjects(archive);
  const find = (name = ""): (typeof projects)[number] | undefined =>
    projects.find(({ keys, label }) => label === name || keys.includes(name)) ??
    projects.find(({ aliases }) => aliases.includes(name));
  return notes.map((note) => {
    const known = find(note.project) ?? find(note.folder);
    const label = known?.label ?? (note.project ? basename(note.project) : null);
    return { ...note, projectId: known?.id, label, isHere: false };
  });
}

export function keepRememberedInScope(archive: Archive, notes: Remembered[], scope: Scope): Remembered[] {
  const session = scope.session === undefined ? undefined : getSession(archive, scope.session).uid;
  return notes.filter(
    (note) =>
      startOfNote(note) >= scope.from &&
      startOfNote(note) < scope.to &&
      (!scope.projects || scope.projects.includes(note.projectId ?? -1)) &&
      (!session || note.session === session),
  );
}

/** The top folder of the checkout, or the folder itself if it is in none. This does not run git. */
export function findRoot(cwd: string): string {
  return listAncestors(cwd).find((folder) => existsSync(join(folder, ".git"))) ?? toStoredPath(cwd);
}
