import { groupBy } from "../system/collections.ts";
import type { Period } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { NO_SESSION, rowsOfSession, sessionOfRow, sqlSessionOf } from "./ids.ts";
import { indexPassages, type Passage, unindexPassages } from "./passages.ts";
import { notesInScope, type Scope } from "./scope.ts";
import { ensureSessionId } from "./sessions.ts";

/** A piece of a markdown file. A `plain` entry says only what its events say, and is not indexed a second time. */
type NoteKind = "entry" | "plain" | "day" | "note" | "thread";

interface NoteContent extends Period {
  kind: NoteKind;
  project: string | null;
  branch: string | null;
  text: string;
  /** These two are only searched and quoted, never taken apart. */
  details: string;
  tags: string;
  /** Of an entry, the source of its headline and its facts: see entries.ts. */
  typed?: string | null;
}

export interface Note extends NoteContent {
  id: number;
  /** From the top of the timeline folder. */
  file: string;
}

export interface NoteDraft extends NoteContent {
  session?: string;
}

/** Makes the index of one file say what the file says now. Only what differs is touched. Returns whether an entry did. */
export function replaceNotes(archive: Archive, file: string, drafts: NoteDraft[]): boolean {
  const existing = groupBy(listFileNotes(archive, file), (note) => identify(sessionOfRow(note.id), note));
  const fresh = drafts
    .map((draft) => ({ draft, session: draft.session ? ensureSessionId(archive, draft.session) : NO_SESSION }))
    .filter(({ draft, session }) => {
      const same = existing.get(identify(session, draft))?.pop();
      // The words are the same, so neither the full-text index nor the threads need to know.
      if (same && draft.typed && same.typed !== draft.typed)
        archive.run("UPDATE notes SET typed = ? WHERE id = ?", draft.typed, same.id);
      return !same;
    });
  const gone = [...existing.values()].flat();
  removeNotes(archive, gone);
  indexPassages(
    archive,
    fresh.flatMap(({ draft, session }) => passagesOfNote(insertNote(archive, file, session, draft))),
  );
  return [...gone, ...fresh.map(({ draft }) => draft)].some(({ kind }) => kind === "entry" || kind === "plain");
}

export function removeNotes(archive: Archive, notes: Note[]): void {
  unindexPassages(archive, notes.flatMap(passagesOfNote));
  for (const { id } of notes) archive.run("DELETE FROM notes WHERE id = ?", id);
}

export function listFileNotes(archive: Archive, file: string): Note[] {
  return archive.all("SELECT * FROM notes WHERE file = ?", file);
}

/** The session and the start of each entry in the file. */
export function listEntryStarts(archive: Archive, file: string): [string, number][] {
  const sql = `SELECT json_group_array(json_array(uid, "from"))
    FROM notes CROSS JOIN sessions ON sessions.id = ${sqlSessionOf("notes.id")} WHERE file = ?`;
  return archive.json(sql, file);
}

export function getNote(archive: Archive, id: number): Note {
  return archive.get("SELECT * FROM notes WHERE id = ?", id) as Note;
}

/** The session's entries, in time order. */
export function listSessionNotes(archive: Archive, session: number): Note[] {
  return archive.all(`SELECT * FROM notes WHERE id BETWEEN ? AND ? ORDER BY "from"`, ...rowsOfSession(session));
}

/** The session's last entry that began before `time`. */
export function findEntryBefore(archive: Archive, session: number, time: number): Note | undefined {
  const sql = `SELECT * FROM notes WHERE id BETWEEN ? AND ? AND "from" < ? ORDER BY "from" DESC LIMIT 1`;
  return archive.get(sql, ...rowsOfSession(session), time);
}

export function passagesOfNote({ id: row, kind, text, details, tags }: Note): Passage[] {
  if (kind === "plain") return [];
  return [
    { row, field: kind === "entry" ? "summary" : "note", text },
    { row, field: "details", text: details },
    { row, field: "tags", text: tags },
  ];
}

function insertNote(archive: Archive, file: string, session: number, content: NoteContent): Note {
  const { kind, from, to, project, branch, text, details, tags, typed = null } = content;
  const [first, last] = rowsOfSession(session);
  const id =
    (archive.value<number | null>("SELECT max(id) FROM notes WHERE id BETWEEN ? AND ?", first, last) ?? first) + 1;
  const sql = "INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
  archive.run(sql, id, file, kind, from, to, project, branch, text, details, tags, typed);
  return { ...content, id, file };
}

function identify(session: number, { kind, from, to, project, branch, text, details, tags }: NoteContent): string {
  return [session, kind, from, to, project, branch, text, details, tags].join("\0");
}

export function keepNotesInScope(archive: Archive, ids: number[], scope: Scope): number[] {
  const sql = `SELECT json_group_array(notes.id) FROM json_each(?) CROSS JOIN notes ON notes.id = value
    WHERE ${notesInScope(scope)}`;
  return archive.json(sql, JSON.stringify(ids));
}

/** In time order. */
export function listNotes(archive: Archive, scope: Scope): Note[] {
  return archive.all(`SELECT * FROM notes WHERE ${notesInScope(scope)} ORDER BY "from", id`);
}

export function listLatestNotes(archive: Archive, scope: Scope, limit: number): Note[] {
  return archive.all(`SELECT * FROM notes WHERE ${notesInScope(scope)} ORDER BY "to" DESC LIMIT ?`, limit);
}
