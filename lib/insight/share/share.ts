import { homedir } from "node:os";
import type { Archive } from "../../archive/archive.ts";
import { isWithdrawn, type StoredEvent } from "../../archive/events.ts";
import { positionOfRow } from "../../archive/ids.ts";
import { getPlace, listRemotes } from "../../archive/projects.ts";
import type { Session } from "../../archive/sessions.ts";
import { normalizeRemote } from "../../projects/checkout.ts";
import { redact } from "../../redact/redact.ts";
import { labelOfAgent } from "../../sources/agents.ts";
import { best, unique } from "../../system/collections.ts";
import { UsageError } from "../../system/errors.ts";
import { formatMoment } from "../../system/time.ts";
import { joinFacts } from "../../text/layout.ts";
import { countOf, shorten } from "../../text/shorten.ts";
import { composeDocument } from "./compose.ts";
import { createHomeHider } from "./hide-home.ts";
import { findCommitUrl } from "./links.ts";
import { writeHtml } from "./write-html.ts";
import { writeMarkdown } from "./write-markdown.ts";

const TITLE_LENGTH = 100;

export interface ShareOptions {
  html: boolean;
  around?: number;
  recent?: number;
  /** With what subagents said and did, and not only their reports. */
  full: boolean;
}

/** A session as a document for someone else to read, in markdown or HTML. */
export function shareSession(archive: Archive, session: Session, events: StoredEvent[], options: ShareOptions): string {
  const { part, extent } = choosePart(events, options);
  const [first] = part;
  if (!first) throw new UsageError("The archive has no messages of this session, so there is nothing to share.");
  const places = unique(events.map(({ place }) => place)).map((id) => getPlace(archive, id));
  const hideHome = createHomeHider(
    homedir(),
    places.map(({ cwd }) => cwd),
    events.flatMap(({ text, ref, output }) => [text, ref ?? "", output ?? ""]),
  );
  // The archive may have been written under older rules of redaction.
  const clean = (text: string): string => hideHome(redact(text));
  const shown = part
    .filter(({ subagent, kind }) => options.full || !subagent || kind === "commit" || kind === "pull-request")
    .map((event) => ({
      ...event,
      text: clean(event.text),
      ref: event.ref && clean(event.ref),
      output: event.output && clean(event.output),
    }));
  const prompts = shown.filter((event) => isPrompt(event) && !isWithdrawn(event));
  // A session's own title may tell of a turn that is left out.
  const isWhole = !extent && !events.some((event) => isPrompt(event) && isWithdrawn(event));
  const ownTitle = (isWhole || session.titledByUser) && session.title;
  const title = shorten(ownTitle ? clean(ownTitle) : (prompts[0]?.text ?? "A session"), TITLE_LENGTH);
  const { label, branch } = getPlace(archive, first.place);
  const agent = labelOfAgent(session.agent) ?? "Claude Code";
  const document = composeDocument({
    title,
    facts: joinFacts([
      clean(label),
      clean(branch),
      agent,
      formatMoment(first.time),
      extent ?? countOf(prompts.length, "prompt"),
    ]),
    agent,
    events: shown,
    urlOfCommit: ({ place, ref }) => findCommitUrl(listRemotesAt(archive, place, events), ref ?? ""),
  });
  return options.html ? writeHtml(document, title) : writeMarkdown(document);
}

/** The project's remotes, and then the repositories in which pull requests were opened from this place. */
function listRemotesAt(archive: Archive, place: number, events: StoredEvent[]): string[] {
  const requests = events.filter((event) => event.kind === "pull-request" && event.place === place);
  const targets = requests.flatMap(({ ref }) => normalizeRemote(ref ?? "") ?? []);
  return [...listRemotes(archive, getPlace(archive, place).project), ...targets];
}

/** The events to share and, unless they are the whole session, the words that say which they are. */
function choosePart(events: StoredEvent[], { around, recent }: ShareOptions): { part: StoredEvent[]; extent?: string } {
  if (around !== undefined) return { part: listWholeTurn(events, around), extent: "one turn of the session" };
  if (recent === undefined) return { part: events };
  const spoken = events.filter(
    (event) => !event.subagent && !isWithdrawn(event) && (event.kind === "prompt" || event.kind === "reply"),
  );
  const first = spoken.length > recent ? spoken.at(-recent) : undefined;
  return first
    ? { part: events.slice(events.indexOf(first)), extent: "the end of a longer session" }
    : { part: events };
}

function listWholeTurn(events: StoredEvent[], number: number): StoredEvent[] {
  const target = best(events, ({ id }) => -Math.abs(positionOfRow(id) - number));
  if (!target) return [];
  if (isWithdrawn(target)) throw new UsageError(`Message ${number} is in a withdrawn turn, and those are not shared.`);
  const middle = events.indexOf(target);
  const start = events.findLastIndex((event, index) => isPrompt(event) && index <= middle);
  const end = events.findIndex((event, index) => isPrompt(event) && index > middle);
  return events.slice(Math.max(0, start), end < 0 ? undefined : end);
}

function isPrompt({ kind, subagent }: StoredEvent): boolean {
  return kind === "prompt" && !subagent;
}
