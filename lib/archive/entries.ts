import { createFacts, type EntryContent, type FactKind, type Facts, LINE_KINDS } from "../events/entry-facts.ts";
import type { Period } from "../system/time.ts";
import type { Archive, SqlValue } from "./archive.ts";
import { rowsOfSession, sessionOfRow, sqlSessionOf } from "./ids.ts";
import { notesInScope, type Scope } from "./scope.ts";

/** An entry of the log as the index has it, with what the archive knows of its session and slot. */
export interface IndexedEntry extends EntryContent, Period {
  session: number;
  uid: string;
  forkedFrom: number | null;
  title: string | null;
  date: string;
  /** The name that the file gives. */
  project: string;
  /** The name that its project has now. */
  label: string;
  /** The same for all entries of one repository. */
  repository: string;
  /** Its lines as one text, to be searched or hashed. What they mean is in `facts`. */
  details: string;
  /** It says no more than its events do. */
  isPlain: boolean;
  /** Its day has not been indexed since the first release, so it has a headline but no facts yet. */
  isOutdated: boolean;
  thread: string | null;
  /** These three are null if the entry was written by hand or on another machine. */
  offset: number | null;
  headless: number | null;
  shouldSummarize: number | null;
}

/** Joins the notes that are entries with their slots and projects. */
export const ENTRY_JOINS = `LEFT JOIN slots ON slots.session = ${sqlSessionOf("notes.id")} AND slots."from" = notes."from"
  LEFT JOIN places ON places.id = slots.place LEFT JOIN projects ON projects.id = places.project`;

/** In time order. `notes` is that table, or a join that ends in it. */
export function selectEntries(
  archive: Archive,
  notes: string,
  condition: string,
  ...values: SqlValue[]
): IndexedEntry[] {
  // An archive that no writer has migrated yet has no `typed` column.
  const typed = archive.value("PRAGMA user_version") === 1 ? "NULL" : "typed";
  // One text for each row crosses into JavaScript several times faster than twenty columns do.
  const sql = `SELECT '[' || coalesce(${typed}, 'null') || ',' || json_array(
      notes.id, notes."from", notes."to", substr(file, 1, 10), kind = 'plain', notes.text, details,
      coalesce(notes.project, ''), notes.branch, coalesce(label, notes.project, 'other'),
      coalesce('#' || places.project, notes.project, ''),
      coalesce(sessions.uid, ''), forkedFrom, title, thread, offset, slots.headless, wanted) || ']' AS json
    FROM ${notes} ${ENTRY_JOINS} LEFT JOIN sessions ON sessions.id = ${sqlSessionOf("notes.id")}
    LEFT JOIN thread_entries AS placed ON placed.session = sessions.id AND placed."from" = notes."from"
    WHERE ${condition} ORDER BY notes."from", sessions.uid, notes.id`;
  return archive.map(sql, values, toEntry);
}

function toEntry({ json }: { json: string }): IndexedEntry {
  const [typed, row] = JSON.parse(json);
  const isPlain = row[4] === 1;
  const { source = isPlain ? "reply" : "model", span, ...facts } = typed ?? {};
  return {
    session: sessionOfRow(row[0]),
    from: row[1],
    to: row[2],
    date: row[3],
    isPlain,
    headline: row[5],
    details: row[6],
    project: row[7],
    branch: row[8],
    label: row[9],
    repository: row[10],
    uid: row[11],
    forkedFrom: row[12],
    title: row[13],
    thread: row[14],
    offset: row[15],
    headless: row[16],
    shouldSummarize: row[17],
    source,
    span,
    facts: createFacts(facts),
    isOutdated: !typed,
  };
}

/** For the `typed` column. Empty kinds are left out, so a new kind needs no migration. */
export function encodeTyped({ source, span, facts }: EntryContent): string {
  const typed: Record<string, unknown> = { source, span };
  for (const kind of Object.keys(facts) as (keyof Facts)[]) if (facts[kind].length > 0) typed[kind] = facts[kind];
  return JSON.stringify(typed);
}

/** The times of the session's slots that were summarised together. */
export function listSpans(archive: Archive, session: number): Period[] {
  const sql = `SELECT DISTINCT typed ->> '$.span.from' AS "from", typed ->> '$.span.to' AS "to" FROM notes
    WHERE id BETWEEN ? AND ? AND typed ->> '$.span' NOT NULL`;
  return archive.all(sql, ...rowsOfSession(session));
}

/** The entries that have a line of one of these kinds, in time order. */
export function listEntriesWith(archive: Archive, kinds: FactKind[], scope: Scope): IndexedEntry[] {
  // An archive that has not been migrated yet has no `typed` column to ask.
  const hasLabel = kinds.map((kind) => `instr(details, '${LINE_KINDS[kind].label}: ')`).join(" OR ");
  return selectEntries(archive, "notes", `notes.kind = 'entry' AND (${hasLabel}) AND ${notesInScope(scope)}`).filter(
    ({ facts }) => kinds.some((kind) => facts[kind].length > 0),
  );
}

/** The entries of one session that hold this kind's label, in time order. */
export function listSessionEntriesWith(archive: Archive, kind: FactKind, session: number): IndexedEntry[] {
  const condition = "notes.id BETWEEN ? AND ? AND notes.kind = 'entry' AND instr(details, ?)";
  return selectEntries(archive, "notes", condition, ...rowsOfSession(session), `${LINE_KINDS[kind].label}: `);
}

/** A key of a note's `typed` column, which readers do not find in an archive that no writer has migrated yet. */
export function sqlTyped(archive: Archive, key: string): string {
  return archive.value("PRAGMA user_version") === 1 ? "NULL" : `typed ->> '${key}'`;
}

export function hasSummaries(archive: Archive, scope: Scope): boolean {
  const sql = `SELECT 1 FROM notes WHERE kind = 'entry' AND ${sqlTyped(archive, "source")} = 'model' AND ${notesInScope(scope)}`;
  return archive.value(sql) !== undefined;
}
