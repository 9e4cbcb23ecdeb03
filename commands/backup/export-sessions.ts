import { join } from "node:path";
import type { Archive } from "../../lib/archive/archive.ts";
import { dumpEvents, dumpRequests, listOwnSessions, listSessionPlaces } from "../../lib/archive/export.ts";
import { getSession, type Session } from "../../lib/archive/sessions.ts";
import { getForgotten, getForgottenTexts } from "../../lib/redact/forgotten.ts";
import { listFolder } from "../../lib/system/files.ts";
import { hashNumber } from "../../lib/system/hash.ts";
import { readJsonFile } from "../../lib/system/json-file.ts";
import { type Context, yieldToEventLoop } from "../../workers/context.ts";
import { filterSession } from "./filter.ts";
import { createPlaceWriter, MANIFEST, type Marks, manifestSchema, type PortablePlace, type Target } from "./format.ts";
import type { Exclusion } from "./unwanted.ts";

const SESSIONS_AT_ONCE = 1000;

/** Writes this machine's sessions that have changed since the manifest was, and returns its marks as they are now. */
export async function exportSessions(
  { archive, reporter }: Context,
  { folder, put }: Target,
  exclusion: Exclusion,
): Promise<Marks> {
  const marks = manifestSchema.safeParse(readJsonFile(join(folder, MANIFEST))).data?.sessions ?? {};
  const present = new Set(listFolder(join(folder, "sessions")));
  const changed = listOwnSessions(archive)
    .map((session) => {
      const mark = exclusion.sessions.has(session.uid) ? `${session.mark} ${exclusion.projects}` : session.mark;
      return { ...session, mark: hashNumber(mark).toString(36) };
    })
    .filter(({ uid, mark, events, revision }) => {
      const [known, knownEvents = 0, knownRevision = 0] = (present.has(fileOf(uid)) && marks[uid]) || [];
      // An archive that was rebuilt may know less than its backup does.
      return known !== mark && (events >= knownEvents || revision > knownRevision);
    });

  const describePlace = createPlaceWriter(archive);
  for (let start = 0; start < changed.length; start += SESSIONS_AT_ONCE) {
    const batch = changed.slice(start, start + SESSIONS_AT_ONCE);
    const ids = batch.map(({ id }) => id);
    const requests = dumpRequests(archive, ids);
    for (const session of batch) {
      const { id, uid, mark, events, revision } = session;
      const lines = [formatHeader(archive, session, describePlace), dumpEvents(archive, id), requests.get(id)];
      const whole = `${lines.filter(Boolean).join("\n")}\n`;
      const text = mayHoldUnwanted(session, exclusion) ? filterSession(whole, exclusion.places) : whole;
      put(`sessions/${fileOf(uid)}`, text);
      if (text) marks[uid] = [mark, events, revision];
      else delete marks[uid];
    }
    reporter.progress("Exporting", start + batch.length, changed.length);
    await yieldToEventLoop();
  }
  return marks;
}

/** What another machine has forgotten is still in this one's archive. */
function mayHoldUnwanted({ uid, started }: Session, exclusion: Exclusion): boolean {
  const { sessions, titles, before } = getForgotten();
  const texts = getForgottenTexts();
  return (
    texts.length > 0 || (started ?? 0) < before || [exclusion.sessions, sessions, titles].some((set) => set.has(uid))
  );
}

function formatHeader(archive: Archive, session: Session, describePlace: (id: number) => PortablePlace): string {
  const { uid, agent, title, titledByUser, model, context, peakContext, contextWindow } = session;
  const forkedFrom = session.forkedFrom === null ? null : getSession(archive, session.forkedFrom).uid;
  const places = Object.fromEntries(listSessionPlaces(archive, session.id).map((id) => [id, describePlace(id)]));
  return JSON.stringify({
    session: uid,
    agent,
    title,
    titledByUser,
    model,
    context,
    peakContext,
    contextWindow,
    forkedFrom,
    places,
  });
}

function fileOf(session: string): string {
  return `${encodeURIComponent(session)}.jsonl`;
}
