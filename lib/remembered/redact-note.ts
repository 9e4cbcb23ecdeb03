import { redact } from "../redact/redact.ts";
import {
  FRONT_MATTER,
  type NoteFile,
  parseNote,
  readUnredactedNotes,
  startOfNote,
  type UnredactedNote,
} from "./note-file.ts";

// A note is redacted both when it is written and when it is read, because the user may edit its file.

/** These parts of the front matter are never masked. They hold no free text, and masking them would break the file. */
const STRUCTURE = /^((?:date|revision|session): [\w-]+\r?|project: |folder: )/m;

/** All notes, redacted, the latest first. */
export function readNoteFiles(): NoteFile[] {
  return redactNotes(readUnredactedNotes());
}

export function redactNotes(notes: UnredactedNote[]): NoteFile[] {
  return notes
    .toSorted((a, b) => b.modified - a.modified)
    .map(({ path, content, modified }) => parseNote(path, maskNote(content), modified))
    .filter(({ text }) => text)
    .sort((a, b) => startOfNote(b) - startOfNote(a));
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
