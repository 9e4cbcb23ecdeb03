import type { Archive } from "../../lib/archive/archive.ts";
import { isLogged, isWithdrawn, listEventsBetween, skimSlotEvents } from "../../lib/archive/events.ts";
import { positionOfRow } from "../../lib/archive/ids.ts";
import { getMark } from "../../lib/archive/marks.ts";
import { outlineDaySessions, type SessionOutline } from "../../lib/archive/sessions.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import { labelOfAgent } from "../../lib/sources/agents.ts";
import { groupBy } from "../../lib/system/collections.ts";
import { overlaps, type Period } from "../../lib/system/time.ts";
import { type DayFile, listEntries } from "../../lib/timeline/day-file.ts";
import type { Deletions } from "../../lib/timeline/deleted.ts";
import { addEntry, removeEntry, replaceEntry } from "../../lib/timeline/edit-day.ts";
import { type Entry, entryKey, formatEntry } from "../../lib/timeline/entry.ts";
import type { Context } from "../context.ts";
import { draftEntry, isWorthAnEntry, isWorthASummary, type Summary } from "./draft-entry.ts";

export interface EntryChanges {
  summaries?: SlotSummary[];
  /** Slots that the model is to summarise again. */
  reopened?: Pick<Slot, "session" | "from">[];
}

interface SlotSummary extends Summary {
  session: number;
  from: number;
  /** Of all the slots that it tells of, if there are several. */
  span?: Period;
  /** The summary stands in the entry of another slot of the span, and this one's entry stays plain. */
  isElsewhere?: boolean;
}

type Written = Summary & Pick<SlotSummary, "span" | "isElsewhere">;

/**
 * Adds and rewrites the file's entries, and sets each slot's state to match. Returns a test for the entries that say
 * no more than the archive's events do.
 */
export function updateEntries(
  context: Context,
  file: DayFile,
  slots: Slot[],
  deletions: Deletions,
  { summaries = [], reopened = [] }: EntryChanges,
): (entry: Entry) => boolean {
  const entries = listEntries(file);
  const stamped = groupBy(
    entries.filter((entry) => entry.stamp),
    (entry) => entryKey(entry.session ?? "", entry.from),
  );
  const expiredBefore = Number(getMark(context.archive, "expiredBefore") ?? 0);
  const sessions = outlineDaySessions(context.archive, file.date);
  const eventCounts = new Map<string, number>();

  for (const slot of slots) {
    const session = sessions.get(slot.session) as SessionOutline;
    const { uid, machine } = session;
    const key = entryKey(uid, slot.from);
    const entry = stamped.get(key)?.[0];
    // A summary counts only if no event has come since the model was asked.
    const summary = summaries.find(
      ({ session, from, events }) => session === slot.session && from === slot.from && events === slot.events,
    );
    const isReopened = reopened.some(({ session, from }) => session === slot.session && from === slot.from);
    const isExpired = slot.to <= expiredBefore;
    if (!isExpired) eventCounts.set(key, slot.events);

    if (isCoveredByOthers(entries, slot, uid) || (entry && isExpired)) slot.state = "final";
    else if (entry) slot.state = reviseEntry(context, file, slot, session, entry, isReopened, summary);
    else if (deletions.covers(key, slot.state === "plain" || slot.state === "final")) slot.state = "deleted";
    else if (machine) slot.state = "deleted";
    else if (slot.changed || slot.state !== "empty") slot.state = writeEntry(context, file, slot, session, summary);
  }

  return ({ session = "", from, stamp, edited }) =>
    stamp !== undefined && !stamp.byModel && !edited && stamp.events <= (eventCounts.get(entryKey(session, from)) ?? 0);
}

/** Among entries of ours, a line with no marker is a remark, however much it looks like an entry. */
function isCoveredByOthers(entries: Entry[], slot: Slot, session: string): boolean {
  const here = entries.filter((entry) => overlaps(entry, slot));
  if (here.some((entry) => !entry.stamp && entry.session === session)) return true;
  return here.some((entry) => !entry.session) && !here.some((entry) => entry.stamp);
}

function reviseEntry(
  context: Context,
  file: DayFile,
  slot: Slot,
  session: SessionOutline,
  entry: Entry,
  isReopened: boolean,
  fresh?: Written,
): Slot["state"] {
  const { stamp } = entry;
  // After a rebuild the entry may know more than the archive does.
  if (entry.edited || stamp?.machine !== context.identity.machine || stamp.events > slot.events) return "final";
  // A summary that is reopened counts as one that has seen no event.
  const events = isReopened ? 0 : stamp.events;
  const isUpToDate = (stamp.byModel || entry.span) && events === slot.events;
  if (isUpToDate && (!slot.changed || skimSlotEvents(context.archive, slot).some(isLogged))) return "final";
  if (!fresh && !slot.changed && slot.state === "plain") return "plain";
  // A summary that is reopened, or that late events have overtaken, stands until the model has written a new one.
  const { tags, decisions, rules, open, errors } = entry.facts;
  const standing =
    stamp.byModel && !(stamp.events < slot.events && restsOnWithdrawn(context.archive, slot, entry))
      ? {
          headline: entry.headline,
          tags,
          findings: { decisions, rules, open, errors },
          events,
          span: entry.span,
        }
      : undefined;
  if (stamp.byModel) slot.shouldSummarize = 1;
  return writeEntry(context, file, slot, session, fresh ?? standing, entry);
}

/** A prompt that was taken back before any answer leaves a summary true, unless one of its findings cites it. */
function restsOnWithdrawn(archive: Archive, slot: Slot, { facts, span }: Entry): boolean {
  const cited = [...facts.decisions, ...facts.rules, ...facts.open, ...facts.errors].map(({ message }) => message);
  return (span ? listEventsBetween(archive, slot.session, [span]) : skimSlotEvents(archive, slot))
    .filter(isWithdrawn)
    .some(({ id, kind }) => kind === "reply" || kind === "tool" || cited.includes(String(positionOfRow(id))));
}

function writeEntry(
  context: Context,
  file: DayFile,
  slot: Slot,
  session: SessionOutline,
  summary?: Written,
  replaced?: Entry,
): Slot["state"] {
  const events = skimSlotEvents(context.archive, slot).filter(isLogged);
  if (!isWorthAnEntry(events)) {
    if (replaced) removeEntry(file, replaced.block);
    return "empty";
  }
  const { content, place } = draftEntry(
    context.archive,
    slot,
    session,
    events,
    summary?.isElsewhere ? undefined : summary,
  );
  const agent = labelOfAgent(session.agent);
  const stamp = { from: slot.from, to: slot.to, machine: context.identity.machine, events: (summary ?? slot).events };
  const lines = formatEntry({ ...content, span: summary?.span }, { ...stamp, session: session.uid, agent }, replaced);
  slot.place = place;
  if (replaced) replaceEntry(file, replaced.block, lines);
  else addEntry(file, slot, lines);
  return summary?.events === slot.events || !isWorthASummary(events) ? "final" : "plain";
}
