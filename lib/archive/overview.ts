import type { Archive } from "./archive.ts";
import { POSITIONS } from "./ids.ts";
import type { Note } from "./notes.ts";
import { notesInScope, type Scope } from "./scope.ts";

/** An entry without its details, under the name that its project has now. */
export interface Headline extends Pick<Note, "from" | "to" | "branch" | "text" | "tags"> {
  project: string;
  session: number;
}

/** In time order. */
export function listHeadlines(archive: Archive, scope: Scope): Headline[] {
  const sql = `SELECT json_group_array(json_object('from', notes."from", 'to', notes."to", 'branch', notes.branch,
      'text', text, 'tags', tags, 'project', coalesce(label, notes.project, 'other'), 'session', notes.id / ${POSITIONS}))
    FROM notes LEFT JOIN slots ON slots.session = notes.id / ${POSITIONS} AND slots."from" = notes."from"
    LEFT JOIN places ON places.id = slots.place LEFT JOIN projects ON projects.id = places.project
    WHERE kind IN ('entry', 'plain') AND ${notesInScope(scope)}`;
  const headlines: Headline[] = archive.json(sql);
  return headlines.sort((a, b) => a.from - b.from);
}

/** The Daily Summaries that the model or the user wrote. */
export function listDaySummaries(archive: Archive, scope: Scope): { date: string; text: string }[] {
  return archive.all(
    `SELECT substr(file, 1, 10) AS date, text FROM notes WHERE kind = 'day' AND ${notesInScope(scope)}`,
  );
}
