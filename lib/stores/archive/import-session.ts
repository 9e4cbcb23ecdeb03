import { ASIDE } from "../../archive/events.ts";
import { markImported } from "../../archive/export.ts";
import { ensureSession, ensureSessionId, noteProviderKind } from "../../archive/sessions.ts";
import { queueRereads } from "../../archive/transcripts.ts";
import { getForgotten, isForgotten } from "../../redact/forgotten.ts";
import { remember } from "../../system/collections.ts";
import { toTurnStarts } from "../../turns/withdrawn.ts";
import { pathIn, readIn } from "../root.ts";
import type { Transfer } from "../store.ts";
import { appendEvent, beginAdditions, retitle, saveAdditions } from "./append.ts";
import { adoptPlace, isExcludedPlace, parseRow, splitSession } from "./format.ts";
import { withoutSecrets } from "./keep-text.ts";
import { keyOfImported } from "./sameness.ts";
import { applyRewinds } from "./set-aside.ts";

export function importSession({ archive, live, backup, rule, tell }: Transfer, name: string): void {
  const path = pathIn(backup, name);
  const { header, lines } = splitSession(readIn(backup, name));
  if (!header) throw new Error(`${path} does not begin as an exported session does.`);
  const { session: uid, places, title, titledByUser, forkedFrom, providerKind, ...facts } = header;
  const forgotten = getForgotten();
  if (forgotten.sessions.has(uid)) {
    tell("Left out, as they are forgotten", "session");
    return;
  }
  const session = ensureSession(archive, uid);
  if (backup.machine !== live.machine && session.events === 0) markImported(archive, session.id, backup.machine);
  if (providerKind) noteProviderKind(archive, uid, { kind: "provider", name: providerKind, isGuess: false });

  const additions = beginAdditions(archive, session);
  const adopted = new Map<number, number>();
  const excluded = new Map<number, boolean>();
  const withdrawn: number[] = [];
  for (const [index, line] of lines.entries()) {
    const row = parseRow(line);
    const foreignPlace = row && places[row.place];
    if (!row || !foreignPlace)
      throw new Error(`Line ${index + 2} of ${path} is damaged. Copy the file again, or export anew.`);
    const isExcluded = remember(excluded, row.place, () => isExcludedPlace(rule, foreignPlace));
    if (isExcluded || isForgotten(forgotten, row.key, row.time, uid)) {
      if ("kind" in row) tell(`Left out, as they are ${isExcluded ? "excluded" : "forgotten"}`, "event");
      session.untitled = 1;
      continue;
    }
    const place = remember(adopted, row.place, () => adoptPlace(archive, foreignPlace));
    const key = header.agent === "claude-code" ? keyOfImported(archive, session, row) : row.key;
    if (key === undefined) continue;
    if ("kind" in row) appendEvent(additions, key, { ...withoutSecrets(row), place, aside: row.flags ?? row.aside });
    else additions.requests.push({ key, session: session.id, place, usage: row });
    if ("kind" in row && (row.flags ?? 0) & ASIDE.withdrawn) withdrawn.push(row.time);
  }
  if (title && !session.untitled) retitle(additions, title, titledByUser === 1);
  Object.assign(session, facts, { forkedFrom: forkedFrom === null ? null : ensureSessionId(archive, forkedFrom) });
  // An earlier version's export may hold what Codex only replayed. The transcripts here show which events those are.
  if (saveAdditions(additions) > 0 && additions.before.agent === "codex" && !session.machine) queueRereads(archive);
  // An earlier import may have brought these events while they still stood.
  const rewinds = withdrawn.flatMap((time) => toTurnStarts({ kind: "rewind", from: time, to: time + 1 }));
  applyRewinds(archive, session, rewinds);
}
