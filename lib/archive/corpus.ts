import { remember } from "../system/collections.ts";
import type { Archive } from "./archive.ts";
import { NO_SESSION, rowsOfSession, sessionOfRow, sqlFirstRowOf, sqlInSession, sqlSessionOf } from "./ids.ts";
import { findPostings, type Postings, readPostings } from "./postings.ts";
import { notesInScope, notesNaming, type Scope, slotsInScope } from "./scope.ts";

/** In a history with fewer events, no word is common enough to repay the compiling of the code that decodes its pages. */
const LARGE = 100_000;

/**
 * What ranking needs to know of the whole archive. A document is what a hit stands for: a session, numbered by its id,
 * or a note that belongs to none, numbered on from the last session.
 */
export interface Corpus {
  /** One more than the highest document. */
  documents: number;
  lastSession: number;
  /** How many sessions there are. */
  size: number;
  passages: number;
  documentOfRow(row: number): number;
  rowsOf(document: number): [number, number];
  /** How many events each document has; a note has none. */
  lengths: Int32Array;
  averageLength: number;
  /** `findPostings`, read once for each query: wordings of a question share words, and the hook may ask twice. */
  postingsOf(terms: (string | string[])[]): Postings;
  /** When each of these sessions was last active, and the project in which it began. Notes are left out. */
  describe(documents: number[]): Map<number, { ended: number; project: number | null }>;
  /** Those of the documents that have anything in scope. */
  keepIn(scope: Scope, documents: number[]): number[];
}

export function loadCorpus(archive: Archive): Corpus {
  const sql = `SELECT json_array(json_group_array(id), json_group_array(events), total(events), coalesce(max(id), 0),
    (SELECT coalesce(max(id), 0) FROM notes WHERE ${sqlInSession("id", `${NO_SESSION}`)})) FROM sessions`;
  const [ids, events, passages, lastSession, lastNote]: [number[], number[], number, number, number] =
    archive.json(sql);
  const documents = lastSession + lastNote + 1;
  const lengths = new Int32Array(documents);
  for (let position = 0; position < ids.length; position++)
    lengths[ids[position] as number] = events[position] as number;
  const documentOfRow = (row: number): number => sessionOfRow(row) || lastSession + row;
  const postingsByTerms = new Map<string, Postings>();
  const documentsByScope = new Map<Scope, Set<number> | "wide">();
  return {
    documents,
    lastSession,
    size: ids.length || lastNote,
    passages: passages + lastNote,
    documentOfRow,
    rowsOf: (document) =>
      document > lastSession ? [document - lastSession, document - lastSession] : rowsOfSession(document),
    lengths,
    averageLength: Math.max(1, passages / Math.max(1, ids.length)),
    postingsOf: (terms) =>
      remember(postingsByTerms, JSON.stringify(terms), () =>
        passages < LARGE ? new Float64Array(findPostings(archive, terms)) : readPostings(archive, terms),
      ),
    describe: (wanted) => describeSessions(archive, wanted),
    keepIn(scope, wanted) {
      const inScope = remember(documentsByScope, scope, () =>
        isWide(archive, scope, ids.length) ? "wide" : new Set(listRowsIn(archive, scope).map(documentOfRow)),
      );
      if (inScope === "wide") return checkEachInScope(archive, scope, wanted, lastSession);
      return wanted.filter((document) => inScope.has(document));
    },
  };
}

function describeSessions(archive: Archive, ids: number[]): ReturnType<Corpus["describe"]> {
  const sql = `SELECT json_group_array(json_array(sessions.id, coalesce(ended, 0), (SELECT project FROM places WHERE places.id = place)))
    FROM json_each(?) CROSS JOIN sessions ON sessions.id = value`;
  const rows = archive.json<[number, number, number | null][]>(sql, JSON.stringify(ids));
  return new Map(rows.map(([id, ended, project]) => [id, { ended, project }]));
}

/** A period that holds much of the history would take long to list, and the first documents that are checked lie in it. */
function isWide(archive: Archive, { from, to, projects, branch, session }: Scope, sessions: number): boolean {
  if (projects || branch || session !== undefined) return false;
  const sql = 'SELECT 1 FROM slots WHERE "from" BETWEEN ? AND ? LIMIT 1 OFFSET ?';
  return archive.value(sql, from, to, sessions >> 1) !== undefined;
}

/** At least one row of each document that has anything in scope. Only indexes are read for sessions with a slot in it. */
function listRowsIn(archive: Archive, scope: Scope): number[] {
  const naming = scope.projects ? notesNaming(scope.projects) : "true";
  return archive.json(`WITH found AS MATERIALIZED (SELECT DISTINCT session FROM slots WHERE ${slotsInScope(scope)})
    SELECT json_group_array(row) FROM (SELECT ${sqlFirstRowOf("session")} AS row FROM found UNION ALL
      SELECT id FROM notes WHERE ${naming} AND ${sqlSessionOf("id")} NOT IN found AND kind != 'plain' AND ${notesInScope(scope)})`);
}

function checkEachInScope(archive: Archive, scope: Scope, documents: number[], lastSession: number): number[] {
  const hasNote = (rows: string): string =>
    `EXISTS (SELECT 1 FROM notes WHERE ${rows} AND kind != 'plain' AND ${notesInScope(scope)})`;
  const sql = `SELECT json_group_array(document) FROM (SELECT value AS document FROM json_each(?1)) WHERE CASE
    WHEN document > ?2 THEN ${hasNote("notes.id = document - ?2")}
    ELSE EXISTS (SELECT 1 FROM slots WHERE session = document AND ${slotsInScope(scope)})
      OR ${hasNote(sqlInSession("notes.id", "document"))} END`;
  return archive.json(sql, JSON.stringify(documents), lastSession);
}
