import type { Archive } from "../archive/archive.ts";
import { keepEventsInScope } from "../archive/events.ts";
import { isNotePassage, rowOfPassage } from "../archive/ids.ts";
import { keepNotesInScope } from "../archive/notes.ts";
import type { Scope } from "../archive/scope.ts";

/** Those of the passages that come from the time, project and session of the scope. */
export function keepInScope(archive: Archive, passages: number[], scope: Scope): number[] {
  const notes = new Set(keepNotesInScope(archive, passages.filter(isNotePassage).map(rowOfPassage), scope));
  const events = new Set(
    keepEventsInScope(archive, passages.filter((id) => !isNotePassage(id)).map(rowOfPassage), scope),
  );
  return passages.filter((id) => (isNotePassage(id) ? notes : events).has(rowOfPassage(id)));
}
