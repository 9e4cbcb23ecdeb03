import type { Archive } from "../../archive/archive.ts";
import { listSequel } from "../../archive/failures.ts";
import { positionOfRow, sessionOfRow } from "../../archive/ids.ts";
import type { Scope } from "../../archive/scope.ts";
import { abbreviateSession } from "../../archive/sessions.ts";
import { citeEvent, type EventCitation } from "../../sessions/citation.ts";
import { groupBy } from "../../system/collections.ts";
import { shorten } from "../../text/shorten.ts";
import { listEditedFiles } from "../../turns/turns.ts";
import { describeFix, FIX_SPAN, type Fix, findFix, nameCall } from "./fix.ts";
import { findOccurrences, type Occurrence } from "./occurrences.ts";

const LINE_LENGTH = 220;
/** How many of a session's occurrences are followed in search of a fix. */
const MAX_FOLLOWED = 5;
/** A fix in an older session comes before a newer one with none, among this many sessions. */
const MAX_COMPARED = 20;

/** One session's meeting with the error. */
export interface Sighting extends EventCitation {
  /** Enough of the session's id for any command. */
  id: string;
  count: number;
  source: "failed" | "printed" | "pasted";
  command: string | null;
  error: string;
  fix: { summary: string; files: string[]; commands: string[]; passed: string; message: number } | null;
  /** Without a fix: the files changed in the rest of that turn. */
  changedAfter: string[];
}

/** One for each session that met the error: those that fixed it first, and within each kind the latest. */
export function findSightings(
  archive: Archive,
  signature: string,
  scope: Scope,
  limit: number,
): { occurrences: Sighting[]; more: boolean } {
  const sessions = [
    ...groupBy(findOccurrences(archive, signature, scope), ({ event }) => sessionOfRow(event.id)).values(),
  ];
  const sightings = sessions
    .slice(0, Math.max(limit, MAX_COMPARED))
    .map((ofSession) => describeSighting(archive, ofSession))
    .sort((a, b) => Number(b.fix !== null) - Number(a.fix !== null));
  return { occurrences: sightings.slice(0, limit), more: sessions.length > limit };
}

function describeSighting(archive: Archive, occurrences: Occurrence[]): Sighting {
  const { event, line, fix, changedAfter } = followToFix(archive, occurrences);
  const citation = citeEvent(archive, event);
  const isPasted = event.kind === "prompt";
  return {
    ...citation,
    id: abbreviateSession(archive, citation.session),
    count: occurrences.length,
    source: isPasted ? "pasted" : event.outcome === "failed" ? "failed" : "printed",
    command: isPasted ? null : nameCall(event),
    error: shorten(line, LINE_LENGTH),
    fix: fix ? summarizeFix(fix) : null,
    changedAfter,
  };
}

/** The latest occurrence that was fixed, else the latest. */
function followToFix(archive: Archive, occurrences: Occurrence[]): Occurrence & { fix?: Fix; changedAfter: string[] } {
  for (const { event, line } of occurrences.filter(({ event }) => event.kind === "tool").slice(0, MAX_FOLLOWED)) {
    const fix = findFix(event, listSequel(archive, event.id, FIX_SPAN));
    if (fix) return { event, line, fix, changedAfter: [] };
  }
  const latest = occurrences[0] as Occurrence;
  const sequel = listSequel(archive, latest.event.id, FIX_SPAN);
  const end = sequel.findIndex(({ kind }) => kind === "prompt");
  return { ...latest, changedAfter: listEditedFiles(end < 0 ? sequel : sequel.slice(0, end)) };
}

function summarizeFix(fix: Fix): Sighting["fix"] {
  const { files, commands, passed } = fix;
  return { summary: describeFix(fix), files, commands, passed: nameCall(passed), message: positionOfRow(passed.id) };
}
