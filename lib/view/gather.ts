import type { Archive } from "../archive/archive.ts";
import { listCommits } from "../archive/commits.ts";
import { findLatestLoggedDay } from "../archive/days.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { findEndBeforeLatest, listDaySummaries, listOutlines, listSessionOutlines } from "../archive/overview.ts";
import { listPlaces } from "../archive/projects.ts";
import { EVERYTHING, type Scope } from "../archive/scope.ts";
import { abbreviateSession } from "../archive/sessions.ts";
import { listThreads, type Thread } from "../archive/threads.ts";
import { shortenHash } from "../commits/describe.ts";
import { addSums } from "../cost/cost.ts";
import { type Effort, measureThreads, priceEntries } from "../sessions/effort.ts";
import { createResumeFinder } from "../sessions/resume.ts";
import { listDayCosts, totalHours } from "../sessions/totals.ts";
import { groupBy, remember, sum, unique } from "../system/collections.ts";
import { commandForUser } from "../system/own-command.ts";
import { createDayFinder, formatDate, localMidnight, MINUTE } from "../system/time.ts";
import { addDecisions, describeEntry, minuteOfDay, type ShownEntry } from "./entries.ts";
import type { Day, Overview, Share, ThreadState } from "./overview.ts";

const SHORTEST_ID = 8;
/** Unless a period's start is given, a page has about so many of the latest entries, which are most of its size. */
const LATEST_ENTRIES = 5000;

/** Finds or adds a day, by its date or by a time in it. */
type DayOf = (when: string | number) => Day;

export async function gatherOverview(
  archive: Archive,
  scope: Scope,
  filters: string,
  withConversations: boolean,
): Promise<Overview> {
  const byDate = new Map<string, Day>();
  const dayAt = createDayFinder();
  const dayOf: DayOf = (when) => {
    const date = typeof when === "string" ? when : dayAt(when).date;
    return remember(byDate, date, () => ({ date, minutes: 0, summary: "", shares: [], entries: [], commits: [] }));
  };
  const briefUntil = findLastBriefDay(archive, scope);
  const detailed = { ...scope, from: briefUntil?.to ?? scope.from };
  const outlines = listOutlines(archive, detailed);
  const { ids, resume } = describeSessions(archive, unique(outlines.map(({ session }) => session)));
  const entries = outlines.map((outline) => ({
    outline,
    entry: describeEntry(outline, ids.get(outline.session) ?? ""),
  }));
  const threads = listThreads(archive, scope);

  for (const { date, text } of listDaySummaries(archive, scope)) dayOf(date).summary = text;
  const byDay = groupBy(entries, ({ outline }) => dayOf(outline.from));
  for (const [day, own] of byDay) day.entries = own.map(({ entry }) => entry);
  addDecisions(entries);
  addCommits(dayOf, archive, detailed, entries);
  addHours(dayOf, archive, scope, byDay);
  addCosts(dayOf, archive, scope, entries);
  const effortOf = measureThreads(archive, threads);
  const overview = {
    filters,
    hasOtherWork: filters !== "" && findLatestLoggedDay(archive) !== undefined,
    hasConversations: true,
    briefUntil: briefUntil?.date,
    command: commandForUser(),
    resume,
    days: [...byDate.values()].sort((a, b) => (a.date < b.date ? -1 : 1)),
    threads: threads.map((thread) => describeThread(thread, effortOf(thread))),
  };
  if (withConversations) return overview;
  const { hideHomeFolders, leaveOutConversations } = await import("./for-sharing.ts");
  const folders = listPlaces(archive).map(({ cwd }) => cwd);
  return hideHomeFolders(leaveOutConversations(overview, entries, threads), folders);
}

/** The latest day whose entries and commits are left out. The day on which the limit is reached is still whole. */
function findLastBriefDay(archive: Archive, scope: Scope): { date: string; to: number } | undefined {
  const limit = scope.from === EVERYTHING.from ? findEndBeforeLatest(archive, scope, LATEST_ENTRIES - 1) : undefined;
  const end = limit && findEndBeforeLatest(archive, { ...scope, to: localMidnight(limit - 1) }, 0);
  return end ? createDayFinder()(end - 1) : undefined;
}

/** Only ids that begin alike are looked up: a query for each would add half to the command's time. */
function describeSessions(
  archive: Archive,
  wanted: number[],
): { ids: Map<number, string>; resume: Overview["resume"] } {
  const ids = new Map<number, string>();
  const resume: Overview["resume"] = {};
  const findResume = createResumeFinder(archive);
  for (const session of listSessionOutlines(archive, wanted, SHORTEST_ID)) {
    const id = session.isAlike ? abbreviateSession(archive, session.uid) : session.uid.slice(0, SHORTEST_ID);
    ids.set(session.id, id);
    const command = findResume(session);
    if (command) resume[id] = command;
  }
  return { ids, resume };
}

/** A commit belongs to the entry that holds the event it is linked to, if that is on the same day. */
function addCommits(dayOf: DayOf, archive: Archive, scope: Scope, entries: ShownEntry[]): void {
  const bySession = groupBy(entries, ({ outline }) => outline.session);
  for (const { time, project, hash, subject, event } of listCommits(archive, scope).reverse()) {
    const day = dayOf(time);
    const own = event === null ? undefined : bySession.get(sessionOfRow(event));
    const maker = own?.findLast(({ outline: { firstEvent } }) => firstEvent !== null && firstEvent <= Number(event));
    const index = maker ? day.entries.indexOf(maker.entry) : -1;
    const entry = index < 0 ? undefined : index;
    day.commits.push({ start: minuteOfDay(time), project, hash: shortenHash(hash), subject, entry });
  }
}

/** Sessions overlap and pauses lie between entries, so a day's time is divided among its entries by their lengths. */
function addHours(dayOf: DayOf, archive: Archive, scope: Scope, byDay: Map<Day, ShownEntry[]>): void {
  const { days, rows } = totalHours(archive, scope);
  for (const { date, minutes } of days) dayOf(date).minutes = minutes;
  for (const { date, project, minutes } of rows) shareOf(dayOf(date), project).minutes = minutes;
  // An entry of a single event has no length, but may end a pause that counts.
  const weigh = ({ outline: { duration } }: ShownEntry): number => (duration === null ? 0 : duration + MINUTE);
  for (const [day, own] of byDay) {
    const total = sum(own, weigh);
    for (const shown of own)
      shown.entry.minutes = Math.round((100 * day.minutes * weigh(shown)) / total) / 100 || undefined;
  }
}

function addCosts(dayOf: DayOf, archive: Archive, scope: Scope, entries: ShownEntry[]): void {
  const costs = listDayCosts(archive, scope);
  for (const [share, own] of groupBy(costs, ({ date, project }) => shareOf(dayOf(date), project || "other"))) {
    const { usd, unpriced } = addSums(own.map((cost) => cost.sum));
    share.usd = usd;
    share.unpriced = unpriced;
  }
  const usdOf = priceEntries(
    archive,
    entries.map(({ outline }) => outline),
  );
  for (const { outline, entry } of entries) entry.usd = Math.round(usdOf(outline) * 1e6) / 1e6 || undefined;
}

function shareOf({ shares }: Day, project: string): Share {
  const known = shares.find((share) => share.project === project);
  if (known) return known;
  const share: Share = { project, minutes: 0, usd: 0, unpriced: [] };
  shares.push(share);
  return share;
}

function describeThread(thread: Thread, { minutes, cost: { usd, unpriced } }: Effort): ThreadState {
  const { slug, name, projects, first, last, entries, state } = thread;
  const dates = { first: formatDate(first), last: formatDate(last) };
  return { slug, name, projects, ...dates, entries, state, minutes, usd, unpriced };
}
