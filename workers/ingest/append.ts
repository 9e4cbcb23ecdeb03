import type { Archive } from "../../lib/archive/archive.ts";
import {
  findEventByKey,
  insertEvent,
  passagesOfEvent,
  type StoredEvent,
  saveOutcome,
} from "../../lib/archive/events.ts";
import { saveSignature } from "../../lib/archive/failures.ts";
import { POSITIONS, rowId, sessionOfRow } from "../../lib/archive/ids.ts";
import { indexPassages, type Passage } from "../../lib/archive/passages.ts";
import { type Request, saveRequests } from "../../lib/archive/requests.ts";
import type { Session } from "../../lib/archive/sessions.ts";
import { countLateFailure } from "../../lib/archive/slots.ts";
import { signatureOf } from "../../lib/insight/errors/signature.ts";

/** What waits to be indexed and added up at the end of a transaction. */
export interface Pending {
  archive: Archive;
  passages: Passage[];
  requests: Request[];
}

export function newBatch(archive: Archive): Pending {
  return { archive, passages: [], requests: [] };
}

export function finishBatch({ archive, passages, requests }: Pending): void {
  indexPassages(archive, passages);
  saveRequests(archive, requests);
}

/** The one way into the archive for an event, from a transcript or an export. False if it is a copy of one that is there. */
export function appendEvent(batch: Pending, session: Session, key: number, content: Omit<StoredEvent, "id">): boolean {
  const { archive } = batch;
  const event = Object.assign(content, { id: rowId(session.id, session.events) });
  if (session.events >= POSITIONS || !insertEvent(archive, key, event)) {
    noteCopy(batch, session, event, findEventByKey(archive, key));
    return false;
  }
  session.events++;
  session.place ??= event.place;
  session.started = Math.min(session.started ?? event.time, event.time);
  session.ended = Math.max(session.ended ?? event.time, event.time);
  batch.passages.push(...passagesOfEvent(event));
  signFailure(archive, event);
  return true;
}

function noteCopy(batch: Pending, session: Session, copy: StoredEvent, original: StoredEvent | undefined): void {
  if (!original) return;
  if (session.events === 0) session.forkedFrom = sessionOfRow(original.id);
  if (copy.outcome && !original.outcome)
    storeOutcome(batch, { ...original, outcome: copy.outcome, output: copy.output });
}

export function storeOutcome({ archive, passages }: Pending, call: StoredEvent): void {
  saveOutcome(archive, call);
  signFailure(archive, call);
  if (call.outcome === "failed") countLateFailure(archive, call.id, call.time);
  passages.push(...passagesOfEvent(call).slice(1));
}

function signFailure(archive: Archive, { id, outcome, output }: StoredEvent): void {
  if (outcome === "failed" && output) saveSignature(archive, id, signatureOf(output));
}
