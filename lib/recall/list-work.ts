import type { Archive } from "../archive/archive.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { listLatestNotes, type Note } from "../archive/notes.ts";
import type { Scope } from "../archive/scope.ts";
import { groupBy, unique } from "../system/collections.ts";
import { shorten } from "../text/shorten.ts";
import { describeNote, type Hit, quoteSnippet } from "./hit.ts";

const ENTRIES_PER_HIT = 40;
const DIGEST_LENGTH = 600;
const SHORTEST_HEADLINE = 110;

/** The answer to a question that names only a time or a place: the log's entries there, by session, the latest first. */
export function listWork(archive: Archive, scope: Scope, limit: number, isLeftOut: (row: number) => boolean): Hit[] {
  const notes = listLatestNotes(archive, scope, limit * ENTRIES_PER_HIT).filter(
    ({ id, kind }) => kind !== "day" && kind !== "thread" && !isLeftOut(id),
  );
  const sessions = groupBy(notes, ({ id }) => sessionOfRow(id) || -id);
  return [...sessions.values()].slice(0, limit).map((entries) => describeEntries(archive, entries.reverse()));
}

function describeEntries(archive: Archive, entries: Note[]): Hit {
  const headlines = unique(entries.map(({ text }) => text)).slice(-Math.floor(DIGEST_LENGTH / SHORTEST_HEADLINE));
  const snippet = headlines
    .map((headline) => shorten(headline, Math.floor(DIGEST_LENGTH / headlines.length)))
    .join(" → ");
  return quoteSnippet({ ...describeNote(archive, entries[0] as Note, { snippet, highlights: [] }), summary: null });
}
