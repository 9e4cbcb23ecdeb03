import { basename } from "node:path";
import type { Archive } from "../../lib/archive/archive.ts";
import {
  findEventByKey,
  insertEvent,
  passagesOfEvent,
  type StoredEvent,
  saveOutcome,
} from "../../lib/archive/events.ts";
import { POSITIONS, rowId, sessionOfRow } from "../../lib/archive/ids.ts";
import { indexPassages, type Passage } from "../../lib/archive/passages.ts";
import { getPlace, getProject, type Place } from "../../lib/archive/projects.ts";
import { saveRequest } from "../../lib/archive/requests.ts";
import { ensureSession, retitleSession, type Session, saveSession } from "../../lib/archive/sessions.ts";
import { saveBookmark } from "../../lib/archive/transcripts.ts";
import { isSummariserPrompt } from "../../lib/model/marker.ts";
import { normalizeRemote } from "../../lib/projects/checkout.ts";
import { learnRemote } from "../../lib/projects/identify.ts";
import { asksAboutThePast } from "../../lib/recall/gate.ts";
import { redact, redactEnds } from "../../lib/redact/redact.ts";
import type { Event, Fact, Mark, Message, Occasion, ToolCall, ToolResult, Usage } from "../../lib/sources/event.ts";
import { hashNumber } from "../../lib/system/hash.ts";
import { condenseEvent, condenseOutput, isOurOwnCall } from "./condense.ts";
import { findGitEvidence, findPushedRemote, type GitEvidence } from "./git-evidence.ts";
import { createLocator } from "./locate.ts";
import type { Portion } from "./read.ts";

const MAX_TITLE_LENGTH = 200;

/** The state of storing one portion. */
interface Store {
  archive: Archive;
  session: Session;
  locate(occasion: Partial<Occasion>): Place;
  /** The calls stored from this portion, which saves reading them back when their results come. */
  calls: Map<string, StoredEvent>;
  passages: Passage[];
}

/** Stores and indexes the events, and moves the bookmarks. Returns how many events were new. */
export function storePortions(archive: Archive, portions: Portion[]): number {
  const passages: Passage[] = [];
  let added = 0;
  for (const { transcript, events, bookmark } of portions) {
    const session = ensureSession(archive, transcript.session);
    const store: Store = { archive, session, locate: createLocator(archive, session), calls: new Map(), passages };
    const before = session.events;
    session.agent = transcript.source.agent;
    if (before === 0 && beginsAsSummariser(events)) session.ignored = 1;
    if (!session.ignored) for (const event of events) storeEvent(store, event);
    saveSession(archive, session);
    saveBookmark(archive, bookmark);
    added += session.events - before;
  }
  indexPassages(archive, passages);
  return added;
}

function beginsAsSummariser(events: Event[]): boolean {
  const first = events.find((event): event is Message & Occasion => event.kind === "prompt");
  return first !== undefined && isSummariserPrompt(first.text);
}

function storeEvent(store: Store, event: Event): void {
  if (event.kind === "usage") storeUsage(store, event);
  else if (event.kind === "result") storeResult(store, event);
  else if (event.kind === "title" || event.kind === "pull-request" || event.kind === "remote") storeFact(store, event);
  else storeHappening(store, event);
}

function storeHappening(store: Store, happening: (Message | Mark | ToolCall) & Occasion): void {
  const { archive, session } = store;
  const place = store.locate(happening);
  const content = condenseEvent(happening, place.root);
  // A question about earlier work and its answer repeat that work. Changing a file ends the aside.
  const recalling =
    content.kind === "prompt" ? asksAboutThePast(content.text) : session.recalling === 1 && content.action !== "edit";
  const key = hashNumber(happening.id);
  const event = append(store, key, {
    ...content,
    time: happening.time,
    place: place.id,
    subagent: happening.subagent ? 1 : 0,
    headless: happening.headless ? 1 : 0,
    aside: recalling || isOurOwnCall(content) ? 1 : 0,
  });
  if (event) {
    session.recalling = recalling ? 1 : 0;
    if (event.kind === "tool") store.calls.set(happening.id, event);
  } else if (session.events === 0) {
    const origin = sessionOfRow(findEventByKey(archive, key)?.id ?? 0);
    if (origin) session.forkedFrom = origin;
  }
}

function storeResult(store: Store, result: ToolResult & Occasion): void {
  const { archive } = store;
  const call = store.calls.get(result.call) ?? findEventByKey(archive, hashNumber(result.call));
  if (!call || call.outcome) return;
  Object.assign(call, { outcome: result.outcome, output: condenseOutput(call, result) });
  saveOutcome(archive, call);
  store.passages.push(...passagesOfEvent(call).slice(1));
  if (call.action !== "run" || !call.output) return;
  for (const evidence of findGitEvidence(call.text, result.text))
    appendEvidence(store, evidence, { ...call, time: result.time });
  const remote = findPushedRemote(call.text, result.text);
  if (remote) learnRemote(archive, getPlace(archive, call.place).project, remote);
}

function storeUsage({ archive, session, locate }: Store, usage: Usage & Occasion): void {
  saveRequest(archive, hashNumber(usage.id), session.id, locate(usage).id, usage);
  if (!usage.subagent) session.model = usage.model;
}

function storeFact(store: Store, fact: Fact): void {
  const { archive, session } = store;
  if (fact.kind === "title") {
    const title = redactEnds(fact.text, MAX_TITLE_LENGTH, 0);
    if (title !== session.title) retitleSession(archive, session, title, fact.byUser);
    return;
  }
  if (session.ended === null) return;
  const place = store.locate({}).id;
  const project = getProject(archive, getPlace(archive, place).project);
  const remote = normalizeRemote(fact.url);
  // A session may well look at another repository's pull request.
  const isOwn = fact.kind === "remote" || basename(remote ?? "") === project.name.toLowerCase();
  if (remote && isOwn) learnRemote(archive, project.id, remote);
  if (fact.kind === "pull-request") {
    const occasion = { time: session.ended, place, subagent: 0, headless: 0 };
    appendEvidence(store, { kind: "pull-request", ref: redact(fact.url), text: "" }, occasion);
  }
}

type Circumstances = Pick<StoredEvent, "time" | "place" | "subagent" | "headless">;

function appendEvidence(store: Store, evidence: GitEvidence, { time, place, subagent, headless }: Circumstances): void {
  const key = hashNumber(`${store.session.uid} ${evidence.ref}`);
  append(store, key, { ...evidence, time, place, subagent, headless, aside: 0, tool: null, action: null });
}

/** Undefined if the archive has the event already. */
function append(
  store: Store,
  key: number,
  draft: Omit<StoredEvent, "id" | "outcome" | "output">,
): StoredEvent | undefined {
  const { archive, session } = store;
  const event = { ...draft, id: rowId(session.id, session.events), outcome: null, output: null };
  if (session.events >= POSITIONS || !insertEvent(archive, key, event)) return undefined;
  session.events++;
  session.place ??= event.place;
  session.started = Math.min(session.started ?? event.time, event.time);
  session.ended = Math.max(session.ended ?? event.time, event.time);
  store.passages.push(...passagesOfEvent(event));
  return event;
}
