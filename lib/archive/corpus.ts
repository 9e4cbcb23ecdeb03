import type { Archive } from "./archive.ts";
import { NO_SESSION, rowsOfSession, sessionOfRow, sqlFirstRowOf, sqlInSession } from "./ids.ts";
import { notesInScope, type Scope, slotsInScope } from "./scope.ts";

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
  /** When a session was last active; 0 for a note. */
  endOf(document: number): number;
  /** The documents that have anything in scope. */
  documentsIn(scope: Scope): Set<number>;
  sessionsBegunIn(project: number): Set<number>;
}

export function loadCorpus(archive: Archive): Corpus {
  const sql = `SELECT json_array(json_group_array(id), json_group_array(events), json_group_array(coalesce(ended, 0)),
    total(events), coalesce(max(id), 0), (SELECT coalesce(max(id), 0) FROM notes WHERE ${sqlInSession("id", `${NO_SESSION}`)})) FROM sessions`;
  const [ids, events, ends, passages, lastSession, lastNote]: [number[], number[], number[], number, number, number] =
    archive.json(sql);
  const documents = lastSession + lastNote + 1;
  const lengths = new Int32Array(documents);
  const positions = new Int32Array(documents).fill(-1);
  for (let position = 0; position < ids.length; position++) {
    positions[ids[position] as number] = position;
    lengths[ids[position] as number] = events[position] as number;
  }
  const documentOfRow = (row: number): number => sessionOfRow(row) || lastSession + row;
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
    endOf: (document) => ends[positions[document] ?? -1] ?? 0,
    sessionsBegunIn(project) {
      const sql = "SELECT json_group_array(id) FROM sessions WHERE place IN (SELECT id FROM places WHERE project = ?)";
      return new Set<number>(archive.json(sql, project));
    },
    documentsIn(scope) {
      const rows = `SELECT DISTINCT ${sqlFirstRowOf("session")} AS row FROM slots WHERE ${slotsInScope(scope)}
        UNION ALL SELECT id FROM notes WHERE kind != 'plain' AND ${notesInScope(scope)}`;
      return new Set<number>(archive.json<number[]>(`SELECT json_group_array(row) FROM (${rows})`).map(documentOfRow));
    },
  };
}
