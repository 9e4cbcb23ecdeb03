import type { Archive } from "../../lib/archive/archive.ts";
import { findLatestEvent, type StoredEvent } from "../../lib/archive/events.ts";
import { getPlace } from "../../lib/archive/projects.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import { createFacts, type EntryContent, type Facts, type HeadlineSource } from "../../lib/events/entry-facts.ts";
import type { Findings } from "../../lib/events/findings.ts";
import { findHiddenFrom } from "../../lib/privacy/lists.ts";
import { best, tally } from "../../lib/system/collections.ts";
import { formatClock } from "../../lib/system/time.ts";
import { toProse } from "../../lib/text/markdown.ts";
import { shorten } from "../../lib/text/shorten.ts";
import { STAND_INS } from "../../lib/timeline/entry.ts";
import { gistOf } from "../../lib/turns/gist.ts";
import { findOpenFailure } from "../../lib/turns/open-failure.ts";
import { findConclusions, listEditedFiles, listMade } from "../../lib/turns/turns.ts";

const HEADLINE_LENGTH = 240;
const PROMPT_LENGTH = 160;
const COMMAND_LENGTH = 100;
/** A reply this long tells what was done; a shorter one is more often an acknowledgement. */
const SUBSTANTIAL_REPLY = 300;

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
  return isWorthAnEntry(events.filter((event) => !event.isRecall));
}

/** Every fact in an entry comes from the events. The model, if it has spoken, gives the headline, findings and tags. */
export function draftEntry(
  archive: Archive,
  slot: Slot,
  events: StoredEvent[],
  summary?: Summary,
): { content: EntryContent; place: number } {
  const places = tally(events.map((event) => event.place)).map(([id]) => getPlace(archive, id));
  const privateOrExcluded = places.length > 1 ? findHiddenFrom(archive, "otherProjects") : [];
  const place =
    places.find(({ project }) => privateOrExcluded.includes(project)) ?? places[0] ?? getPlace(archive, slot.place);
  const [source, headline] = summary ? ["model" as const, summary.headline] : writePlainHeadline(archive, slot, events);
  const facts = gatherFacts(events, slot.offset, summary);
  return { content: { project: place.label, branch: place.branch, headline, source, facts }, place: place.id };
}

/** Without the model, the agent's own conclusion says best what was done. */
function writePlainHeadline(archive: Archive, slot: Slot, events: StoredEvent[]): [HeadlineSource, string] {
  const work = events.filter((event) => !event.isRecall);
  if (!isWorthAnEntry(work)) return ["recall", STAND_INS.recall];
  const conclusions = findConclusions(work).filter(({ text }) => !/[:：]$/.test(text));
  const telling = best(conclusions.toReversed(), ({ text }) => Math.min(text.length, SUBSTANTIAL_REPLY));
  const gist = telling && gistOf(telling.text, HEADLINE_LENGTH);
  if (gist) return ["reply", gist];
  const commit = listMade(work, "commit").at(-1);
  if (commit) return ["commit", STAND_INS.commit + shorten(commit.text, HEADLINE_LENGTH)];
  const prompts = work.filter(({ kind }) => kind === "prompt");
  const task =
    best(prompts, ({ text }) => text.length) ?? findLatestEvent(archive, slot.session, "prompt", slot.firstEvent);
  return task ? ["prompt", STAND_INS.prompt + quotePrompt(task)] : ["background", STAND_INS.background];
}

function gatherFacts(events: StoredEvent[], offset: number, summary?: Summary): Facts {
  const failure = findOpenFailure(events);
  return createFacts({
    prompts: events
      .filter(({ kind }) => kind === "prompt")
      .map((prompt) => ({ clock: formatClock(prompt.time, offset), text: quotePrompt(prompt) })),
    files: listEditedFiles(events)
      .filter((path) => !/\/\.claude\/plans\/|^\/(?:private\/)?tmp\//.test(path))
      .map((path) => path.replace(/^\/.+(?=(?:\/[^/]+){2}$)/, "…")),
    commits: listMade(events, "commit").map(({ ref, text }) => ({ hash: ref?.slice(0, 7) ?? "", subject: text })),
    pullRequests: listMade(events, "pull-request").map(({ ref, text }) => ({ url: ref ?? "", title: text })),
    failing: failure ? [shorten(failure.text, COMMAND_LENGTH)] : [],
    ...summary?.findings,
    tags: summary?.tags ?? [],
  });
}

function quotePrompt({ text }: StoredEvent): string {
  const opening = text
    .slice(0, PROMPT_LENGTH * 8)
    .replace(/^Implement the following plan:\s*(?:#+ Plan:)?/, "Plan:")
    .replace(/\\$/gm, "");
  return shorten(opening.includes("\n") ? toProse(opening).trim() || opening : opening, PROMPT_LENGTH);
}
