import type { Archive } from "./archive.ts";
import { ENTRY_JOINS, type IndexedEntry } from "./entries.ts";
import { sqlSessionOf } from "./ids.ts";
import { notesInScope, type Scope } from "./scope.ts";

type Outline = Pick<IndexedEntry, "from" | "to" | "label" | "branch" | "session" | "headline"> & { tags: string };

/** Only what the overview shows of each entry, in time order. Years of whole entries would take several times as long. */
export function listHeadlines(archive: Archive, scope: Scope): Outline[] {
  const sql = `SELECT json_group_array(json_object('from', notes."from", 'to', notes."to", 'branch', notes.branch,
      'headline', text, 'tags', tags, 'label', coalesce(label, notes.project, 'other'), 'session', ${sqlSessionOf("notes.id")}))
    FROM notes ${ENTRY_JOINS} WHERE kind IN ('entry', 'plain') AND ${notesInScope(scope)}`;
  return archive.json<Outline[]>(sql).sort((a, b) => a.from - b.from);
}

/** The Daily Summaries that the model or the user wrote. */
export function listDaySummaries(archive: Archive, scope: Scope): { date: string; text: string }[] {
  return archive.all(
    `SELECT substr(file, 1, 10) AS date, text FROM notes WHERE kind = 'day' AND ${notesInScope(scope)}`,
  );
}
