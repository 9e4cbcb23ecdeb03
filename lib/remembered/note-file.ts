import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { listFolder, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { formatDate } from "../system/time.ts";

// Each field is one plain line, because the prompt hook reads these files and loading a YAML parser would slow it down.
export const FRONT_MATTER = /^\uFEFF?---\r?\n(?:.*\r?\n)*?---(?:\r?\n|$)/;
export const NOTE_FILE = /^[^.].*\.md$/;

/** One file in `remembered/`. A file that the user made by hand may have no field at all. */
export interface NoteFile {
  /** The file's name, without `.md`. */
  id: string;
  date: string;
  /** The project's remote, folder or name. */
  project?: string;
  /** The checkout in which it was written. */
  folder?: string;
  /** The session in which it was written. */
  session?: string;
  /** If two machines have different versions of the note, the higher revision wins. */
  revision: number;
  text: string;
}

/** A note's file as it lies on disk. Nothing of it may be shown before `redactNotes` has seen it. */
export interface UnredactedNote {
  path: string;
  modified: number;
  content: string;
}

/** Notes are not indexed, so an edit by hand takes effect at once. */
export function readUnredactedNotes(): UnredactedNote[] {
  return listFolder(paths.remembered)
    .filter((name) => NOTE_FILE.test(name))
    .map((name) => join(paths.remembered, name))
    .flatMap((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? { path, modified: stats.mtimeMs, content: readText(path) ?? "" } : [];
    });
}

export function parseNote(name: string, content: string, modified = Date.now()): NoteFile {
  const front = FRONT_MATTER.exec(content)?.[0] ?? "";
  const field = (key: string): string | undefined =>
    new RegExp(`^${key}: *["']?(.*?)["']? *$`, "m").exec(front)?.[1] || undefined;
  const date = field("date") ?? "";
  return {
    id: basename(name, ".md"),
    date: Number.isNaN(startOfNote({ date })) ? formatDate(modified) : date,
    project: field("project"),
    folder: field("folder"),
    session: field("session"),
    revision: Number(field("revision")) || 0,
    text: content.slice(front.length).trim(),
  };
}

/** Local midnight of its date. */
export function startOfNote({ date }: Pick<NoteFile, "date">): number {
  return Date.parse(`${date}T00:00`);
}

export function pathOfNote(id: string): string {
  return join(paths.remembered, `${id}.md`);
}
