import type { Archive } from "../archive/archive.ts";
import type { Scope } from "../archive/scope.ts";
import { dropInvisible } from "../text/invisible.ts";
import { FRONT_MATTER, readUnredactedNotes } from "./note-file.ts";
import type { Remembered } from "./remembered.ts";

/** It is given a note's text before redaction, and must keep nothing of it. */
export type NoteFilter = (text: string) => boolean;

/** `listRemembered` for a search. Most questions match no note, and are spared the loading and running of redaction. */
export async function loadMatchingNotes(
  archive: Archive,
  cwd: string,
  mayMatch: NoteFilter,
  scope?: Scope,
): Promise<Remembered[]> {
  const files = readUnredactedNotes().filter(({ content }) =>
    mayMatch(dropInvisible(content.replace(FRONT_MATTER, ""))),
  );
  if (files.length === 0) return [];
  const { redactNotes } = await import("./redact-note.ts");
  const { keepRememberedInScope, listRemembered } = await import("./remembered.ts");
  const notes = listRemembered(archive, cwd, redactNotes(files));
  return scope ? keepRememberedInScope(archive, notes, scope) : notes;
}
