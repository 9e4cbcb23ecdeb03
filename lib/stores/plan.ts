import { listWorkEntries } from "../archive/activity.ts";
import type { Archive } from "../archive/archive.ts";
import { listSpans } from "../archive/entries.ts";
import {
  listAllSessions,
  listCommitsOf,
  listEventIds,
  listEventKeys,
  listRequestKeys,
  listSlotsHolding,
} from "../archive/erase.ts";
import { NO_SESSION, sessionOfRow } from "../archive/ids.ts";
import { listNotes, listSessionNotes, type Note } from "../archive/notes.ts";
import { listProjects } from "../archive/projects.ts";
import { EVERYTHING, isEverything, type Scope } from "../archive/scope.ts";
import { getSession, type Session } from "../archive/sessions.ts";
import { listSlots, type Slot } from "../archive/slots.ts";
import { commitKey } from "../commits/describe.ts";
import type { Erasure } from "../journal/records.ts";
import { readNoteFiles } from "../remembered/redact-note.ts";
import { keepRememberedInScope, placeNotes } from "../remembered/remembered.ts";
import { groupBy, remember, unique } from "../system/collections.ts";
import { readText } from "../system/files.ts";
import { hashNumber } from "../system/hash.ts";
import { overlaps } from "../system/time.ts";
import { dayFilePath, listDayFiles, listEntries, readDayFileIfSound } from "../timeline/day-file.ts";
import type { Entry } from "../timeline/entry.ts";
import { maskMarkdown } from "../timeline/redact-files.ts";
import { findMasked } from "./archive/store.ts";
import { isOwnEntry } from "./log/days.ts";
import { hasUserLines } from "./log/merge-day.ts";
import { nameEntry } from "./rule.ts";

export interface Selection extends Scope {
  /** How the log spells a project of which the archive has nothing else. */
  loggedAs?: string[];
  /** The mask stands for new rules of redaction. */
  redacts?: boolean;
}

type Mask = (text: string) => string;

/**
 * Turns what the user chose into records of ids, which say all that is to be done. A text alone is masked wherever it
 * stands. Within a scope, the messages that hold it go.
 */
export function planErasures(archive: Archive, machine: string, selection: Selection, mask?: Mask): Erasure[] {
  const { loggedAs, redacts = false, ...scope } = selection;
  const isMasking = mask !== undefined && isEverything(scope);
  const events = findEvents(archive, scope, redacts, mask);
  const notes = findNotes(archive, selection, mask);
  const commits = isMasking ? [] : listCommitsOf(archive, events, mask ? undefined : scope);
  const before = !mask && !scope.projects && scope.session === undefined ? Math.min(scope.to, Date.now()) : undefined;
  // Redaction leaves the markdown alone, so an entry of ours that needs it is written again.
  const direct = [...listSlotsHolding(archive, events), ...(redacts ? listSlotsOfNotes(archive, notes) : [])];
  const slots = withSpans(archive, withSuccessors(archive, withSpans(archive, direct)));
  const days = unique([
    ...[...slots, ...commits].map(({ date }) => date),
    ...notes.flatMap(({ file }) => /^([\d-]{10})\.md$/.exec(file)?.[1] ?? []),
    ...listDayFiles().filter((date) => (isMasking ? holdsText(date, mask) : Date.parse(date) < (before ?? 0))),
  ]);

  const written = listWritten(days);
  const isMine = (entry: Entry): boolean => isOwnEntry({ archive, machine, changes: [] }, entry);
  // An entry that cannot be written again stays, unless it is itself what has to go.
  const fixed = nameFixed(archive, machine, written);
  const uids = new Map([[NO_SESSION, ""]]);
  const uidOf = (session: number): string => remember(uids, session, () => getSession(archive, session).uid);
  const named = [
    ...direct,
    ...notes.map(({ id, from, text }) => ({ session: sessionOfRow(id), from, headline: text })),
  ];
  const withName = (piece: Pick<Slot, "session" | "from">): { session: number; name: string } => ({
    session: piece.session,
    name: nameEntry({ ...piece, session: uidOf(piece.session) }),
  });
  const entries = [
    ...slots.map(withName).filter(({ name }) => !fixed.has(name)),
    ...(isMasking ? [] : named.map(withName)),
  ];
  const sessions = unique([...events.map(sessionOfRow), ...named.map(({ session }) => session)])
    .filter(Boolean)
    .map((id) => getSession(archive, id));

  const describe = (own: Session[]): Erasure => {
    const ids = new Set(own.map(({ id }) => id));
    const touched = own.map(({ uid }) => uid);
    const names = unique(entries.filter(({ session }) => !session || ids.has(session)).map(({ name }) => name));
    if (isMasking) return { touched, entries: names };
    if (before) return { touched, entries: names, titles: touched, cutoff: before };
    const erased = events.filter((id) => ids.has(sessionOfRow(id)));
    const keys = [...listEventKeys(archive, erased), ...(mask ? [] : listRequestKeys(archive, scope, [...ids]))];
    const isWhole = !mask && scope.session !== undefined && !scope.projects && scope.to > Date.now();
    const whole = own.filter((session) => isWhole || (scope.projects && !mask && isEmptied(archive, session, notes)));
    return { touched, entries: names, titles: touched, keys, sessions: whole.map(({ uid }) => uid) };
  };
  const withCommits = (erasure: Erasure): Erasure => ({
    ...erasure,
    days,
    notes: isMasking ? [] : findRemembered(archive, selection, mask),
    keys: [...(erasure.keys ?? []), ...(before ? [] : commits.map(commitKey))],
  });
  if (isMasking || scope.session !== undefined) return [withCommits(describe(sessions))];

  // A project or a time also covers work that was done elsewhere. That goes here, but not on the machine that did it.
  const foreign = new Set(written.filter((entry) => !isMine(entry)).map(({ session }) => session));
  const isForeign = (session: Session): boolean => Boolean(session.machine) || foreign.has(session.uid);
  const folders = mask || scope.to < Date.now() ? [] : listFolders(archive, scope.projects ?? []).map(hashNumber);
  return [
    describe(sessions.filter((session) => !isForeign(session))),
    { ...withCommits(describe(sessions.filter(isForeign))), isLocal: true, before, folders },
  ];
}

/** Has the log written anew without events that a session holds by mistake. What the user wrote or edited stays. */
export function planRepair(archive: Archive, machine: string, session: number, events: number[]): Erasure {
  const { uid } = getSession(archive, session);
  const slots = withSpans(archive, listSlotsHolding(archive, events));
  const days = unique(slots.map(({ date }) => date));
  const fixed = nameFixed(archive, machine, listWritten(days));
  const entries = slots.map(({ from }) => nameEntry({ session: uid, from })).filter((name) => !fixed.has(name));
  return { repairs: true, touched: [uid], entries, days };
}

function listWritten(days: string[]): Entry[] {
  return days.flatMap((date) => [readDayFileIfSound(date) ?? []].flat().flatMap(listEntries));
}

/** The entries that this machine cannot write again. */
function nameFixed(archive: Archive, machine: string, entries: Entry[]): Set<string> {
  const root = { archive, machine, changes: [] };
  return new Set(
    entries.filter((entry) => !entry.stamp || hasUserLines(entry) || !isOwnEntry(root, entry)).map(nameEntry),
  );
}

function findEvents(archive: Archive, scope: Scope, redacts: boolean, mask?: Mask): number[] {
  if (!mask) return listEventIds(archive, scope);
  const holders = listAllSessions(archive).flatMap(({ id }) =>
    findMasked(archive, id, mask, redacts).map((event) => event.id),
  );
  const inScope = isEverything(scope) ? undefined : new Set(listEventIds(archive, scope));
  return holders.filter((id) => !inScope || inScope.has(id));
}

function findNotes(archive: Archive, { loggedAs, ...scope }: Selection, mask?: Mask): Note[] {
  const notes = loggedAs
    ? listNotes(archive, { ...scope, projects: undefined }).filter(({ project }) => loggedAs.includes(project ?? ""))
    : listNotes(archive, scope);
  return notes.filter(
    ({ text, details, tags, project, branch }) =>
      !mask || [text, details, tags, project ?? "", branch ?? ""].some((each) => mask(each) !== each),
  );
}

function listSlotsOfNotes(archive: Archive, notes: Note[]): Slot[] {
  return notes.flatMap(({ id, from }) =>
    listSlots(archive, { ...EVERYTHING, session: sessionOfRow(id) }).filter((slot) => slot.from === from),
  );
}

function findRemembered(archive: Archive, { loggedAs, ...scope }: Selection, mask?: Mask): string[] {
  const notes = placeNotes(archive, readNoteFiles()).filter(({ label }) => loggedAs?.includes(label ?? "") ?? true);
  return keepRememberedInScope(archive, notes, loggedAs ? { ...scope, projects: undefined } : scope)
    .filter(({ text }) => !mask || mask(text) !== text)
    .map(({ id }) => id);
}

function holdsText(date: string, mask: Mask): boolean {
  const text = readText(dayFilePath(date)) ?? "";
  return maskMarkdown(text, mask) !== text;
}

/**
 * The model saw each entry's headline when it wrote the next one of that session. A plain headline may quote the
 * session's title or an earlier prompt.
 */
function withSuccessors(archive: Archive, slots: Slot[]): Slot[] {
  return [...groupBy(slots, ({ session }) => session)].flatMap(([session, own]) => {
    const starts = new Set(own.map(({ from }) => from));
    const all = listSlots(archive, { ...EVERYTHING, session });
    const first = Math.min(...starts);
    const quoting = listWorkEntries(archive, { ...EVERYTHING, session })
      .filter(({ source, from }) => source === "title" || (source === "prompt" && from > first))
      .map(({ from }) => from);
    return all.filter(
      ({ from }, index) => starts.has(from) || starts.has(all[index - 1]?.from ?? 0) || quoting.includes(from),
    );
  });
}

/** A summary of several slots may tell of any of them. */
function withSpans(archive: Archive, slots: Slot[]): Slot[] {
  return [...groupBy(slots, ({ session }) => session)].flatMap(([session, own]) => {
    const spans = listSpans(archive, session).filter((span) => own.some((slot) => overlaps(span, slot)));
    const starts = new Set(own.map(({ from }) => from));
    const all = listSlots(archive, { ...EVERYTHING, session });
    const others = all.filter((slot) => !starts.has(slot.from) && spans.some((span) => overlaps(span, slot)));
    return [...own, ...others];
  });
}

/** A session known only from the log that loses all its entries. Its events have no keys here to keep an import out. */
function isEmptied(archive: Archive, { id, started }: Session, gone: Note[]): boolean {
  return !started && listSessionNotes(archive, id).every((note) => gone.some((each) => each.id === note.id));
}

function listFolders(archive: Archive, projects: number[]): string[] {
  return listProjects(archive).flatMap(({ id, keys }) => (projects.includes(id) ? keys : []));
}
