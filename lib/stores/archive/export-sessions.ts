import { statSync } from "node:fs";
import type { Archive } from "../../archive/archive.ts";
import { dumpEvents, dumpRequests, listOwnSessions, listSessionPlaces } from "../../archive/export.ts";
import { getSession, type Session } from "../../archive/sessions.ts";
import { cutoffOf, isForgotten } from "../../redact/forgotten.ts";
import { hashNumber } from "../../system/hash.ts";
import { parseJson } from "../../system/json.ts";
import { maskJsonLines } from "../../timeline/redact-files.ts";
import { pathIn, revise } from "../root.ts";
import type { EraseRule } from "../rule.ts";
import type { Transfer } from "../store.ts";
import {
  createPlaceWriter,
  type Header,
  isExcludedPlace,
  type PortablePlace,
  parseRow,
  type Row,
  splitSession,
} from "./format.ts";
import { withoutSecrets } from "./keep-text.ts";

const SESSIONS_AT_ONCE = 1000;
const ROW_KEY = /^\{"key":(\d+)/;

/** Writes this machine's sessions that have changed since the manifest was written, and brings its marks up to date. */
export async function exportSessions({ archive, backup, manifest, rule, each }: Transfer): Promise<void> {
  // A file that is missing or was cut short has another size than the manifest says.
  const stateOf = (name: string, mark: string): [string, number] => [
    mark,
    statSync(pathIn(backup, name), { throwIfNoEntry: false })?.size ?? 0,
  ];
  const changed = listOwnSessions(archive)
    .map((session) => {
      const mark = rule.excluded.sessions.has(session.uid) ? `${session.mark} ${rule.excluded.list}` : session.mark;
      const name = `sessions/${encodeURIComponent(session.uid)}.jsonl`;
      return { ...session, name, mark: hashNumber(mark).toString(36) };
    })
    .filter(({ uid, name, mark }) => manifest.sessions[uid]?.join() !== stateOf(name, mark).join());

  const describePlace = createPlaceWriter(archive);
  for (let start = 0; start < changed.length; start += SESSIONS_AT_ONCE) {
    const batch = new Map(changed.slice(start, start + SESSIONS_AT_ONCE).map((session) => [session.name, session]));
    const requests = dumpRequests(
      archive,
      [...batch.values()].map(({ id }) => id),
    );
    await each([...batch.keys()], (name) => {
      const session = batch.get(name) as (typeof changed)[number];
      const rows = [dumpEvents(archive, session.id), requests.get(session.id)].filter(Boolean).join("\n");
      revise(backup, [name], (old) => {
        const text = joinSession(old, describeSession(archive, session, describePlace), rows);
        // What was erased from the old file must not return.
        return { text: old || mayHoldUnwanted(session, rule) ? eraseFromSession(text, rule) : text };
      });
      manifest.sessions[session.uid] = stateOf(name, session.mark);
    });
  }
}

/** Empty if nothing is left. The schemas mask a row's free text, and only that. A damaged line stays. */
export function eraseFromSession(text: string, rule: EraseRule): string {
  const { header, lines } = splitSession(text);
  if (!header) return maskJsonLines(text);
  if (rule.sessions.has(header.session)) return "";
  const places = Object.entries(header.places).filter(([, place]) => isExcludedPlace(rule, place));
  const excluded = new Set(places.map(([id]) => Number(id)));
  const goes = (row: Pick<Row, "key" | "time" | "place">): boolean =>
    isForgotten(rule, row.key, row.time, header.session) || excluded.has(row.place);
  // Checking and masking the rows takes ten times as long as parsing them.
  if (!rule.maskStored && !lines.some((line) => goes(Object(parseJson(line))))) return text;
  const kept = lines.map((line) => ({ line, row: parseRow(line) })).filter(({ row }) => !row || !goes(row));
  if (kept.length === 0) return "";
  if (kept.length < lines.length) {
    const used = new Set(kept.map(({ row }) => String(row?.place)));
    header.places = Object.fromEntries(Object.entries(header.places).filter(([id]) => used.has(id)));
    header.title = null;
  }
  const rows = kept.map(({ line, row }) =>
    row ? JSON.stringify("kind" in row ? withoutSecrets(row) : row) : maskJsonLines(line),
  );
  return `${[JSON.stringify(header), ...rows].join("\n")}\n`;
}

/** Rows that only the old file has stay in it, since an archive that was rebuilt may know less than its backup does. */
function joinSession(old: string, header: Header, rows: string): string {
  const earlier = splitSession(old);
  const keys = new Set(old ? rows.split("\n").map((line) => ROW_KEY.exec(line)?.[1]) : []);
  const places = { ...header.places };
  const only = earlier.lines.flatMap((line) => {
    const row = keys.has(ROW_KEY.exec(line)?.[1]) ? undefined : parseRow(line);
    const place = row && earlier.header?.places[row.place];
    if (!row || !place) return [];
    // Another archive numbered its places differently.
    const id = hashNumber(JSON.stringify(place));
    places[id] = place;
    return JSON.stringify({ ...row, place: id });
  });
  return `${[JSON.stringify({ ...header, places }), ...only, rows].filter(Boolean).join("\n")}\n`;
}

/** What another machine has forgotten is still in this one's archive. */
function mayHoldUnwanted({ uid, started }: Session, rule: EraseRule): boolean {
  const isNamed = [rule.excluded.sessions, rule.sessions, rule.titles].some((set) => set.has(uid));
  return isNamed || rule.maskStored !== undefined || (started ?? 0) < cutoffOf(rule, uid);
}

function describeSession(archive: Archive, session: Session, describePlace: (id: number) => PortablePlace): Header {
  const { uid, agent, title, titledByUser, model, context, peakContext, contextWindow } = session;
  const forkedFrom = session.forkedFrom === null ? null : getSession(archive, session.forkedFrom).uid;
  const places = Object.fromEntries(listSessionPlaces(archive, session.id).map((id) => [id, describePlace(id)]));
  const facts = { agent, title, titledByUser, model, context, peakContext, contextWindow, forkedFrom, places };
  return { session: uid, ...facts, providerKind: session.providerKind ?? undefined } as Header;
}
