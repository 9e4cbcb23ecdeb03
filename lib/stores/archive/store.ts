import { basename } from "node:path";
import type { Archive } from "../../archive/archive.ts";
import {
  eraseCommits,
  eraseEvents,
  eraseRequests,
  listErasedEvents,
  maskColumns,
  resetSession,
  resetSlot,
  saveEventTexts,
} from "../../archive/erase.ts";
import { listSessionEvents, type StoredEvent } from "../../archive/events.ts";
import { listStoredCommits } from "../../archive/export.ts";
import { listSessionNotes, removeNotes } from "../../archive/notes.ts";
import { EVERYTHING } from "../../archive/scope.ts";
import { findSession } from "../../archive/sessions.ts";
import { listSlots } from "../../archive/slots.ts";
import { clearAdapterMemory } from "../../archive/transcripts.ts";
import { commitKey } from "../../commits/describe.ts";
import { refreshPrices } from "../../cost/refresh.ts";
import { isForgotten } from "../../redact/forgotten.ts";
import { paths } from "../../system/paths.ts";
import { countOf } from "../../text/shorten.ts";
import { listIn, type Root, revise } from "../root.ts";
import { type EraseRule, judgeEntry } from "../rule.ts";
import type { Store } from "../store.ts";
import { eraseFromCommits, exportCommits, importCommits } from "./commits.ts";
import { eraseFromSession, exportSessions } from "./export-sessions.ts";
import { importSession } from "./import-session.ts";
import { withoutSecrets } from "./keep-text.ts";

/** In the live root it is the SQLite file with its copies. In an export it is a file for each session, and one of commits. */
export const archiveStore: Store = {
  feedsLog: true,
  files: (root) => [
    ...[paths.archive, paths.damageFlag, paths.backups].map((path) => basename(path)),
    ...listIn(root, "", /^archive\.db./),
  ],

  erase(root, rule) {
    if (root.archive) return eraseFromArchive(root, root.archive, rule);
    revise(root, listIn(root, "sessions", /\.jsonl$/), (text) => ({ text: eraseFromSession(text, rule) }));
    revise(root, listCommitFiles(root), (text) => ({ text: eraseFromCommits(text, rule) }));
  },

  async exportTo(transfer) {
    await exportSessions(transfer);
    await transfer.each(["commits.jsonl"], (name) => exportCommits(transfer, name));
  },

  async importFrom(transfer) {
    const { archive, backup, each } = transfer;
    await each(listIn(backup, "sessions", /\.jsonl$/), (name) => importSession(transfer, name), { inBulk: true });
    await each(listCommitFiles(backup), (name) => importCommits(transfer, name));
    await refreshPrices(archive);
  },
};

/** The session's events that hold a text to mask, as they will read. With `redacts`, commands that handle secrets count too. */
export function findMasked(
  archive: Archive,
  session: number,
  mask: (text: string) => string,
  redacts = false,
): StoredEvent[] {
  return listSessionEvents(archive, session).flatMap((event) => {
    const { text, tool, ref, output } = event;
    const kept = redacts ? withoutSecrets(event) : event;
    const masked = {
      text: mask(kept.text),
      tool: tool && mask(tool),
      ref: ref && mask(ref),
      output: kept.output && mask(kept.output),
    };
    const isSame = masked.text === text && masked.tool === tool && masked.ref === ref && masked.output === output;
    return isSame ? [] : [{ ...event, ...masked }];
  });
}

function listCommitFiles(root: Root): string[] {
  return listIn(root, "", /^commits\.jsonl$/);
}

/** The file's bytes and the backups keep the old text until `scrubArchive` has run. */
function eraseFromArchive(root: Root, archive: Archive, rule: EraseRule): void {
  const { keys, before, maskStored } = rule;
  const sessions = [...rule.touched].flatMap((uid) => findSession(archive, uid) ?? []);
  const erased = listErasedEvents(archive, [...keys], before);
  const masked = maskStored ? sessions.flatMap(({ id }) => findMasked(archive, id, maskStored, rule.redacts)) : [];
  const commits = listStoredCommits(archive).filter((commit) => isForgotten(rule, commitKey(commit), commit.time));
  const counts = [countOf(erased.length + masked.length, "message"), countOf(commits.length, "commit")];
  root.changes.push({ path: paths.archive, summary: counts.join(", ") });
  if (root.isPreview) return;

  // An event may be both masked and erased, if several erasures are finished together.
  saveEventTexts(archive, masked);
  eraseEvents(archive, erased);
  eraseRequests(archive, [...keys], before);
  eraseCommits(archive, commits);
  clearAdapterMemory(archive);
  if (maskStored) maskColumns(archive, maskStored);
  for (const { id, uid } of sessions) {
    resetSession(archive, id, !rule.titles.has(uid));
    const notes = listSessionNotes(archive, id);
    // If the log stage found these entries gone, it would have all work since then grouped into threads again.
    if (rule.sessions.has(uid)) removeNotes(archive, notes);
    const summarized = new Set(notes.flatMap(({ kind, from }) => (kind === "entry" ? from : [])));
    for (const slot of listSlots(archive, { ...EVERYTHING, session: id }))
      if (judgeEntry(rule, { session: uid, from: slot.from }))
        resetSlot(archive, { ...slot, shouldSummarize: Number(slot.shouldSummarize || summarized.has(slot.from)) });
  }
}
