import type { Archive } from "../../lib/archive/archive.ts";
import { sessionOfRow } from "../../lib/archive/ids.ts";
import { readText } from "../../lib/system/files.ts";
import { findCommitSection } from "../../lib/timeline/commit-section.ts";
import { dayFileName, listDayFiles, listEntries, tryReadingDayFile } from "../../lib/timeline/day-file.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import { findRollup } from "../../lib/timeline/rollup.ts";
import {
  findState,
  isEdited,
  isOurs,
  listThreadEntries,
  listThreadFiles,
  parseThreadFile,
  threadFileName,
  threadFilePath,
} from "../../lib/timeline/thread-file.ts";
import { keyOfSlot, withSuccessors } from "./clear-days.ts";
import type { Plan } from "./plan.ts";

/** Names the places where the user's words are mixed with what goes, and so go too. Masking keeps them. */
export function listLostEdits(archive: Archive, plan: Plan): string[] {
  if (plan.mask) return [];
  const slots = withSuccessors(archive, plan.slots);
  const files = new Set([
    ...[...slots, ...plan.commits].map(({ date }) => dayFileName(date)),
    ...plan.notes.map(({ file }) => file),
  ]);
  const noted = plan.notes.map(({ id, from }) => ({ session: sessionOfRow(id), from }));
  const keysOf = (pieces: { session: number; from: number }[]): Set<string> =>
    new Set(pieces.map((piece) => keyOfSlot(archive, piece)));
  const [removed, cleared] = [keysOf([...plan.slots, ...noted]), keysOf([...slots, ...noted])];
  return [
    ...listDayFiles().flatMap((date) => (files.has(dayFileName(date)) ? listInDay(date, removed) : [])),
    ...listThreadFiles().flatMap((slug) => listInThread(slug, cleared)),
  ];
}

function listInDay(date: string, removed: Set<string>): string[] {
  const file = tryReadingDayFile(date);
  if (!file) return [];
  const entries = listEntries(file).filter(({ session = "", from }) => removed.has(entryKey(session, from)));
  return nameParts(dayFileName(date), {
    "Daily Summary": findRollup(file)?.edited,
    Commits: findCommitSection(file)?.edited,
    entries: entries.some(({ stamp, edited, details }) => stamp && (edited || details.some(({ label }) => !label))),
  });
}

function listInThread(slug: string, cleared: Set<string>): string[] {
  const file = parseThreadFile(slug, readText(threadFilePath(slug)) ?? "");
  const lines = listThreadEntries(file).filter(({ session, from }) => cleared.has(entryKey(session, from)));
  if (!isOurs(file) || lines.length === 0) return [];
  const state = findState(file);
  return nameParts(threadFileName(slug), {
    State: state?.stamp && state.edited,
    entries: lines.some(({ block }) => isEdited(block) || block.lines.length > 1),
  });
}

function nameParts(file: string, isEdited: Record<string, boolean | undefined>): string[] {
  const parts = Object.keys(isEdited).filter((part) => isEdited[part]);
  return parts.length > 0 ? [`${file}: ${parts.join(", ")}`] : [];
}
