import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { redact } from "../redact/redact.ts";
import { listFolder, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { formatDate } from "../system/time.ts";

// Each field is one plain line, because the prompt hook reads these files and loading a YAML parser would slow it down.
const FRONT_MATTER = /^\uFEFF?---\r?\n(?:.*\r?\n)*?---(?:\r?\n|$)/;
/** These parts of the front matter are never masked. They hold no free text, and masking them would break the file. */
const STRUCTURE = /^((?:date|revision|session): [\w-]+\r?|project: |folder: )/m;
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

/** All notes, redacted, the latest first. They are not indexed, so an edit by hand takes effect at once. */
export function readNoteFiles(): NoteFile[] {
  return listFolder(paths.remembered)
    .filter((name) => NOTE_FILE.test(name))
    .map((name) => join(paths.remembered, name))
    .flatMap((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? { path, modified: stats.mtimeMs } : [];
    })
    .sort((a, b) => b.modified - a.modified)
    .map(({ path, modified }) => parseNote(path, maskNote(readText(path) ?? ""), modified))
    .filter(({ text }) => text)
    .sort((a, b) => b.date.localeCompare(a.date));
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

export function formatNote({ date, project, folder, session, text }: NoteFile): string {
  const fields = Object.entries({ date, project, folder, session }).filter(([, value]) => value);
  return maskNote(`---\n${fields.map(([key, value]) => `${key}: ${value}\n`).join("")}---\n${text}\n`);
}

/** Replaces the note's text and revision. Fields that the user added are kept. */
export function rewordNote(content: string, revision: number, text: string): string {
  const front = (FRONT_MATTER.exec(content)?.[0] ?? "---\n---\n").replace(/^revision:.*\r?\n/m, "");
  return maskNote(`${front.replace(/---\s*$/, `revision: ${revision}\n---\n`)}${text}\n`);
}

export function maskNote(content: string, mask: (text: string) => string = redact): string {
  const front = FRONT_MATTER.exec(content)?.[0] ?? "";
  const parts = front.split(STRUCTURE).map((part, index) => (index % 2 ? part : mask(part)));
  return parts.join("") + mask(content.slice(front.length));
}

/** Local midnight of its date. */
export function startOfNote({ date }: Pick<NoteFile, "date">): number {
  return Date.parse(`${date}T00:00`);
}

export function pathOfNote(id: string): string {
  return join(paths.remembered, `${id}.md`);
}
