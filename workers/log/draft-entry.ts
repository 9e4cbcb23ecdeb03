import type { Archive } from "../../lib/archive/archive.ts";
import { findLatestEvent, type StoredEvent } from "../../lib/archive/events.ts";
import { getPlace } from "../../lib/archive/projects.ts";
import { getSessionOrigin } from "../../lib/archive/sessions.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import { findPrivateOrExcludedProjects } from "../../lib/privacy/lists.ts";
import { labelOfAgent } from "../../lib/sources/agents.ts";
import { best, tally } from "../../lib/system/collections.ts";
import { formatClock } from "../../lib/system/time.ts";
import { codeSpan, escapeInline, toProse } from "../../lib/text/markdown.ts";
import { listSome, shorten } from "../../lib/text/shorten.ts";
import { type EntryDraft, labelled } from "../../lib/timeline/entry.ts";
import { gistOf } from "../../lib/turns/gist.ts";
import { findConclusions, findOpenFailure, listEditedFiles, listMade } from "../../lib/turns/turns.ts";
import type { Context } from "../context.ts";

export const LOOKED_UP = "Looked up earlier work.";

const HEADLINE_LENGTH = 240;
const PROMPT_LENGTH = 160;
const COMMAND_LENGTH = 100;
const MAX_PROMPTS = 4;
const MAX_FILES = 5;
/** A reply this long tells what was done; a shorter one is more often an acknowledgement. */
const SUBSTANTIAL_REPLY = 300;

/** What the model wrote for a slot when it had this many events. */
export interface Summary {
  headline: string;
  tags: string[];
  events: number;
}

export function isWorthAnEntry(events: StoredEvent[]): boolean {
  return events.some(({ kind }) => kind === "prompt" || kind === "reply" || kind === "tool" || kind === "commit");
}

/** Asking about earlier work is logged, but is no work to sum up. */
export function isWorthASummary(events: StoredEvent[]): boolean {
  return isWorthAnEntry(events.filter((event) => !event.isRecall));
}

/** Every fact in an entry comes from the events. The model, if it has spoken, gives the headline and the tags. */
export function draftEntry(
  { archive, identity }: Context,
  slot: Slot,
  session: string,
  events: StoredEvent[],
  summary?: Summary,
): { draft: EntryDraft; place: number } {
  const places = tally(events.map((event) => event.place)).map(([id]) => getPlace(archive, id));
  const privateOrExcluded = places.length > 1 ? findPrivateOrExcludedProjects(archive) : [];
  const place =
    places.find(({ project }) => privateOrExcluded.includes(project)) ?? places[0] ?? getPlace(archive, slot.place);
  const tags = summary?.tags.length ? [labelled("tags", escapeInline(summary.tags.join(", ")))] : [];
  const draft = {
    session,
    stamp: {
      from: slot.from,
      to: slot.to,
      machine: identity.machine,
      events: summary?.events ?? slot.events,
      byModel: !!summary,
    },
    project: place.label,
    branch: place.branch,
    agent: labelOfAgent(getSessionOrigin(archive, slot.session).agent),
    headline: summary?.headline ?? writePlainHeadline(archive, slot, events),
    details: [...listPrompts(events, slot.offset), ...listResults(events), ...tags],
  };
  return { draft, place: place.id };
}

/** Without the model, the agent's own conclusion says best what was done. */
function writePlainHeadline(archive: Archive, slot: Slot, events: StoredEvent[]): string {
  const work = events.filter((event) => !event.isRecall);
  if (!isWorthAnEntry(work)) return LOOKED_UP;
  const conclusions = findConclusions(work).filter(({ text }) => !/[:：]$/.test(text));
  const telling = best(conclusions.toReversed(), ({ text }) => Math.min(text.length, SUBSTANTIAL_REPLY));
  const gist = telling && gistOf(telling.text, HEADLINE_LENGTH);
  if (gist) return gist;
  const commit = listMade(work, "commit").at(-1);
  if (commit) return `Committed: ${shorten(commit.text, HEADLINE_LENGTH)}`;
  const prompts = work.filter(({ kind }) => kind === "prompt");
  const task =
    best(prompts, ({ text }) => text.length) ?? findLatestEvent(archive, slot.session, "prompt", slot.firstEvent);
  return task ? `Working on: ${quotePrompt(task)}` : "Work went on in the background.";
}

function listPrompts(events: StoredEvent[], offset: number): string[] {
  const prompts = events.filter(({ kind }) => kind === "prompt");
  const lines = prompts.map((prompt) => `\`${formatClock(prompt.time, offset)}\` ${escapeInline(quotePrompt(prompt))}`);
  if (lines.length <= MAX_PROMPTS + 1) return lines;
  // The latest prompt always shows, so that the file follows the conversation.
  return [...lines.slice(0, MAX_PROMPTS - 1), `… +${lines.length - MAX_PROMPTS} more`, ...lines.slice(-1)];
}

function listResults(events: StoredEvent[]): string[] {
  const files = listEditedFiles(events).filter((path) => !/\/\.claude\/plans\/|^\/(?:private\/)?tmp\//.test(path));
  const failure = findOpenFailure(events);
  return [
    ...(files.length > 0
      ? [
          labelled(
            "files",
            listSome(
              files.map((path) => codeSpan(path.replace(/^\/.+(?=(?:\/[^/]+){2}$)/, "…"))),
              MAX_FILES,
            ),
          ),
        ]
      : []),
    ...listMade(events, "commit").map(({ ref, text }) =>
      labelled("commit", `${codeSpan(ref?.slice(0, 7) ?? "")} ${escapeInline(text)}`),
    ),
    ...listMade(events, "pull-request").map(({ ref, text }) =>
      labelled("pull request", escapeInline(`${ref} ${text}`)),
    ),
    ...(failure ? [labelled("failing", codeSpan(shorten(failure.text, COMMAND_LENGTH)))] : []),
  ];
}

function quotePrompt({ text }: StoredEvent): string {
  const opening = text
    .slice(0, PROMPT_LENGTH * 8)
    .replace(/^Implement the following plan:\s*(?:#+ Plan:)?/, "Plan:")
    .replace(/\\$/gm, "");
  return shorten(opening.includes("\n") ? toProse(opening).trim() || opening : opening, PROMPT_LENGTH);
}
