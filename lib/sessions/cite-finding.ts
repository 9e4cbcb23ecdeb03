import type { Archive } from "../archive/archive.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import { getEvents, type StoredEvent } from "../archive/events.ts";
import { rowId } from "../archive/ids.ts";
import type { Finding } from "../events/findings.ts";
import { ownCommand } from "../system/own-command.ts";
import { contains, toIso } from "../system/time.ts";
import { type Citation, citeEvent } from "./citation.ts";

/** Cites the message that a finding is based on, or the entry's day if the archive does not have that message. */
export function citeFinding(archive: Archive, entry: IndexedEntry, finding: Finding): Citation {
  const event = findCitedEvent(archive, entry, finding);
  if (event) return citeEvent(archive, event);
  const { uid, label, branch, from, date } = entry;
  const pointer = `${ownCommand()} day ${date}`;
  return { session: uid || null, project: label, branch, time: toIso(from), message: null, pointer };
}

function findCitedEvent(archive: Archive, entry: IndexedEntry, { message }: Finding): StoredEvent | undefined {
  return getEvents(archive, [rowId(entry.session, Number(message))]).find(({ time }) =>
    contains(entry.span ?? entry, time),
  );
}
