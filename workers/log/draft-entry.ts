import type { Archive } from "../../lib/archive/archive.ts";
import { findLatestEvent, getEvents, getOpening, hasCommitBefore, type StoredEvent } from "../../lib/archive/events.ts";
import { getPlace, type Place } from "../../lib/archive/projects.ts";
import type { SessionOutline } from "../../lib/archive/sessions.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import { createFacts, type EntryContent, type Facts, type HeadlineSource } from "../../lib/events/entry-facts.ts";
import type { Findings } from "../../lib/events/findings.ts";
import { findHiddenFrom } from "../../lib/privacy/lists.ts";
import { best, tally } from "../../lib/system/collections.ts";
import { formatClock } from "../../lib/system/time.ts";
import { toProse } from "../../lib/text/markdown.ts";
import { listSome, shorten } from "../../lib/text/shorten.ts";
import { STAND_INS } from "../../lib/timeline/entry.ts";
import { setsTopic } from "../../lib/turns/asks.ts";
import { gistOf } from "../../lib/turns/gist.ts";
import { findOpenFailure } from "../../lib/turns/open-failure.ts";
import { readPullRequestTitle } from "../../lib/turns/pull-request-title.ts";
import { findConclusions, listEditedFiles, listMade } from "../../lib/turns/turns.ts";

const HEADLINE_LENGTH = 240;
const PROMPT_LENGTH = 160;
const COMMAND_LENGTH = 100;
const MAX_TITLES = 3;
/** The heading of a plan that the user accepted. */
const PLAN_TITLE = /^Implement the following plan:\s*#+ (?:Plan: *)?(\S.*)/;
/** How many earlier prompts are searched for the topic of a slot. */
const PROMPTS_BACK = 5;

/** What the model wrote for a slot when it had this many events. */
export interface Summary {
  headline: string;
  tags: string[];
  findings: Findings;
  events: number;
}

export function isWorthAnEntry(events: StoredEvent[]): boolean {
  return events.some(({ kind }) => kind === "prompt" || kind === "reply" || kind === "tool" || kind === "commit");
}

/** Asking about earlier work is logged, but is no work to sum up. */
export function isWorthASummary(events: StoredEvent[]): boolean {
  return isWorthAnEntry(events.filter((event) => !event.aside));
}

/** Every fact in an entry comes from the events. The model, if it has spoken, gives the headline, findings and tags. */
export function draftEntry(
  archive: Archive,
  slot: Slot,
  session: SessionOutline,
  events: StoredEvent[],
  summary?: Summary,
): { content: EntryContent; place: number } {
  const places = tally(events.map((event) => event.place)).map(([id]) => getPlace(archive, id));
  const privateOrExcluded = places.length > 1 ? findHiddenFrom(archive, "otherProjects") : [];
  const place =
    places.find(({ project }) => privateOrExcluded.includes(project)) ?? places[0] ?? getPlace(archive, slot.place);
  const facts = gatherFacts(archive, events, slot.offset, summary);
  const [source, headline] = summary
    ? ["model" as const, summary.headline]
    : writePlainHeadline(archive, slot, session, events, facts, place);
  // Such a headline says only what the work was for, not what came of it.
  if (source === "title" || source === "prompt") facts.lastReply = [quoteLastReply(archive, events)].filter(Boolean);
  return { content: { project: place.label, branch: place.branch, headline, source, facts }, place: place.id };
}

/** Git and pull requests say best what was done, then what the session was for. The agent's own words come last. */
function writePlainHeadline(
  archive: Archive,
  slot: Slot,
  session: SessionOutline,
  events: StoredEvent[],
  { pullRequests, commits }: Facts,
  here: Place,
): [HeadlineSource, string] {
  const work = events.filter((event) => !event.aside);
  if (!isWorthAnEntry(work)) return ["recall", STAND_INS.recall];
  const titles = pullRequests.flatMap(({ title }) => title || []);
  if (titles.length > 0) return ["pr", joinTitles(titles)];
  if (commits.length > 0) return ["commit", joinTitles(commits.map(({ subject }) => subject))];

  // Words from the session's time in another project stay there.
  const isHere = (id: number | null): boolean =>
    id === here.id || (id !== null && getPlace(archive, id).project === here.project);
  const { title, place } = session;
  // A title names what a session began with, and after a commit it may have moved on.
  if (title && isHere(place) && !hasCommitBefore(archive, slot.session, slot.firstEvent))
    return ["title", shorten(title, HEADLINE_LENGTH)];
  const ask = findAsk(archive, slot, work, isHere);
  const plan = ask?.text.match(PLAN_TITLE)?.[1];
  if (plan) return ["title", shorten(plan, HEADLINE_LENGTH)];
  if (ask) return ["prompt", STAND_INS.prompt + quotePrompt(ask)];
  const gist = quoteLastReply(archive, events);
  return gist ? ["reply", gist] : ["background", STAND_INS.background];
}

function quoteLastReply(archive: Archive, events: StoredEvent[]): string {
  const reply = findConclusions(events.filter((event) => !event.aside)).at(-1);
  return reply ? gistOf(getOpening(archive, reply.id), HEADLINE_LENGTH) : "";
}

function joinTitles(titles: string[]): string {
  return listSome(
    titles.map((title) => shorten(title, HEADLINE_LENGTH)),
    MAX_TITLES,
    "; ",
  );
}

/** The slot's first prompt that sets a topic, else the latest such before it, else whatever was last asked. */
function findAsk(
  archive: Archive,
  slot: Slot,
  work: StoredEvent[],
  isHere: (place: number) => boolean,
): StoredEvent | undefined {
  const own = work.filter(({ kind }) => kind === "prompt");
  const isTopic = (prompt: StoredEvent): boolean => setsTopic(quotePrompt(prompt));
  let topic = own.find(isTopic);
  let fallback = best(own, ({ text }) => text.length);
  for (let before = slot.firstEvent, step = 0; !topic && step < PROMPTS_BACK; step++) {
    const earlier = findLatestEvent(archive, slot.session, "prompt", before);
    if (!earlier || !isHere(earlier.place)) break;
    if (isTopic(earlier)) topic = earlier;
    fallback ??= earlier;
    before = earlier.id;
  }
  return topic ?? fallback;
}

function gatherFacts(archive: Archive, events: StoredEvent[], offset: number, summary?: Summary): Facts {
  const failure = findOpenFailure(events);
  return createFacts({
    prompts: events
      .filter(({ kind }) => kind === "prompt")
      .map((prompt) => ({ clock: formatClock(prompt.time, offset), text: quotePrompt(prompt) })),
    files: listEditedFiles(events)
      .filter((path) => !/\/\.claude\/plans\/|^\/(?:private\/)?tmp\/|\/AppData\/Local\/Temp\//.test(path))
      .map((path) => path.replace(/^(?:[A-Z]:)?\/.+(?=(?:\/[^/]+){2}$)/, "…")),
    commits: listMade(events, "commit").map(({ ref, text }) => ({ hash: ref?.slice(0, 7) ?? "", subject: text })),
    pullRequests: listMade(events, "pull-request").map((request) => ({
      url: request.ref ?? "",
      title: request.text || findTitleBefore(archive, request, events),
    })),
    failing: failure ? [shorten(failure.text, COMMAND_LENGTH)] : [],
    ...summary?.findings,
    tags: summary?.tags ?? [],
  });
}

/** Claude Code records a pull request's link, which has no title, before the output of the command that opened it. */
function findTitleBefore(archive: Archive, request: StoredEvent, events: StoredEvent[]): string {
  const run = events.findLast(({ id, action }) => id < request.id && action === "run");
  const [whole] = run ? getEvents(archive, [run.id]) : [];
  return (whole && readPullRequestTitle(whole.text)) ?? "";
}

function quotePrompt({ text }: StoredEvent): string {
  const opening = text
    .slice(0, PROMPT_LENGTH * 8)
    .replace(/^Implement the following plan:\s*(?:#+ Plan:)?/, "Plan:")
    .replace(/\\$/gm, "");
  return shorten(opening.includes("\n") ? toProse(opening).trim() || opening : opening, PROMPT_LENGTH);
}
