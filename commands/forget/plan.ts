import type { Archive } from "../../lib/archive/archive.ts";
import type { StoredCommit } from "../../lib/archive/commits.ts";
import { listAllSessions, listCommitsOf, listEventIds, listSlotsHolding } from "../../lib/archive/erase.ts";
import { listSessionEvents, type StoredEvent } from "../../lib/archive/events.ts";
import { sessionOfRow } from "../../lib/archive/ids.ts";
import { listNotes, type Note } from "../../lib/archive/notes.ts";
import { isEverything, type Scope } from "../../lib/archive/scope.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import { unique } from "../../lib/system/collections.ts";
import type { Selection } from "./choose-project.ts";

/** What is to go. Nothing has been changed yet. */
export interface Plan {
  /** If given, everything in it goes: also its cost, its commits and entries that have no events. */
  scope?: Scope;
  /** If given, the scope is all before this time, and nothing narrows it. */
  allBefore?: number;
  /** Events that go. */
  erased: number[];
  /** If given, it takes a text out of all that stays. */
  mask?: (text: string) => string;
  /** Events that stay, as they will read. */
  masked: StoredEvent[];
  slots: Slot[];
  notes: Note[];
  commits: StoredCommit[];
  sessions: number[];
}

/** A text alone is taken out wherever it stands. Within a scope, the messages that hold it go. */
export function planForgetting(
  archive: Archive,
  { loggedAs, ...scope }: Selection,
  mask?: (text: string) => string,
): Plan {
  const holds = (...texts: string[]): boolean => texts.some((text) => mask && mask(text) !== text);
  const holding = mask ? findMasked(archive, mask) : [];
  const isEverywhere = isEverything(scope);
  const inScope = isEverywhere ? [] : listEventIds(archive, scope);
  const holders = new Set(holding.map(({ id }) => id));
  const erased = mask ? inScope.filter((id) => holders.has(id)) : inScope;
  const touched = isEverywhere ? [...holders] : erased;
  const notesInScope = loggedAs
    ? listNotes(archive, { ...scope, projects: undefined }).filter(({ project }) => loggedAs.includes(project ?? ""))
    : listNotes(archive, scope);
  const notes = notesInScope.filter(
    ({ text, details, tags, project, branch }) => !mask || holds(text, details, tags, project ?? "", branch ?? ""),
  );
  return {
    scope: mask ? undefined : scope,
    allBefore: !mask && !scope.projects && scope.session === undefined ? scope.to : undefined,
    erased,
    mask: isEverywhere ? mask : undefined,
    masked: isEverywhere ? holding : [],
    slots: listSlotsHolding(archive, touched),
    notes,
    commits: listCommitsOf(archive, erased, mask ? undefined : scope),
    sessions: unique([...touched, ...notes.map(({ id }) => id)].map(sessionOfRow)).filter(Boolean),
  };
}

function findMasked(archive: Archive, mask: (text: string) => string): StoredEvent[] {
  return listAllSessions(archive).flatMap(({ id }) =>
    listSessionEvents(archive, id).flatMap((event) => {
      const { text, tool, ref, output } = event;
      const masked = {
        ...event,
        text: mask(text),
        tool: tool && mask(tool),
        ref: ref && mask(ref),
        output: output && mask(output),
      };
      return masked.text === text && masked.tool === tool && masked.ref === ref && masked.output === output
        ? []
        : [masked];
    }),
  );
}
