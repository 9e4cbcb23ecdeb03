import { listActiveProjects } from "../../lib/archive/activity.ts";
import type { Archive } from "../../lib/archive/archive.ts";
import { type Day, isOver, type WritingState } from "../../lib/archive/days.ts";
import { getPlace, listAllNames, listProjects } from "../../lib/archive/projects.ts";
import { findSessionId, getSession } from "../../lib/archive/sessions.ts";
import { listDaySlots } from "../../lib/archive/slots.ts";
import type { UnsettledSince } from "../../lib/open-work/loose-ends.ts";
import { listStillFailing } from "../../lib/open-work/open-work.ts";
import { findHiddenInLog } from "../../lib/privacy/listed-folders.ts";
import { findHiddenFrom } from "../../lib/privacy/lists.ts";
import { countHours, type Hours } from "../../lib/sessions/hours.ts";
import { shortHash } from "../../lib/system/hash.ts";
import { codeSpan } from "../../lib/text/markdown.ts";
import { findCommitSection, findProjectOf } from "../../lib/timeline/commit-section.ts";
import { type DayFile, listEntries } from "../../lib/timeline/day-file.ts";
import type { Deletions } from "../../lib/timeline/deleted.ts";
import { type Entry, entryKey } from "../../lib/timeline/entry.ts";
import { judgeGeneratedSection } from "../../lib/timeline/generated-section.ts";
import { hashWording } from "../../lib/timeline/marker.ts";
import { findRollup, removeRollup, writeRollup } from "../../lib/timeline/rollup.ts";
import type { Context } from "../context.ts";
import { type DayReport, formatRollup, groupByProject } from "./format-rollup.ts";

export interface RollupChange {
  /** What the model wrote, and the hash of the entries it was shown. */
  written?: { report: DayReport; inputHash: string };
  /** The user asked for it: also for a day that is not over, and in place of a summary that is there or was deleted. */
  force?: boolean;
}

/** Gives a finished day a summary at once, without the model, and the model's when that comes. */
export function updateRollup(
  { archive, identity, unsettled }: Context,
  file: DayFile,
  day: Day,
  deletions: Deletions,
  { written, force }: RollupChange = {},
): WritingState {
  const entries = listOpenEntries(archive, file);
  const ownInputHash = hashEntries(entries, identity.machine);
  const report = written?.inputHash === ownInputHash ? written.report : undefined;
  const existing = findRollup(file);
  const otherCommits = countOtherCommits(archive, file);
  // Entries from another machine and commits outside entries are worth rewriting a plain summary for, but no call.
  const allHash = entries.every((entry) => isFrom(identity.machine, entry)) ? ownInputHash : hashEntries(entries);
  const plainInputHash = otherCommits > 0 ? shortHash(`${allHash} ${otherCommits}`) : allHash;
  const inputHashFor = (byModel?: boolean): string => (byModel ? ownInputHash : plainInputHash);
  const write = (): WritingState => {
    const hours = countOpenHours(archive, day);
    writeRollup(file, formatRollup(entries, hours, otherCommits, listFailures(archive, entries, unsettled), report), {
      machine: identity.machine,
      inputHash: inputHashFor(!!report),
      byModel: report !== undefined,
    });
    return report ? "final" : "plain";
  };

  if (force && entries.length > 0) return write();
  if (existing) {
    const verdict = judgeGeneratedSection(existing, identity.machine, inputHashFor(existing.stamp?.byModel));
    if (verdict === "final") return "final";
    if (entries.length > 0) return report || verdict === "rewrite" ? write() : "plain";
    removeRollup(file, existing);
    return "unwritten";
  }
  if (deletions.covers(`${day.date} summary`, day.rollup === "plain" || day.rollup === "final")) return "deleted";
  const hasOurs = entries.some((entry) => entry.stamp?.machine === identity.machine);
  return isOver(day) && hasOurs ? write() : "unwritten";
}

/** A day's summary says nothing of a private project. */
export function listOpenEntries(archive: Archive, file: DayFile): Entry[] {
  const privateOrExcluded = findHiddenFrom(archive, "otherProjects");
  const labels = listHiddenLabels(archive, privateOrExcluded);
  if (labels.length === 0) return listEntries(file);
  const slots = listDaySlots(archive, file.date).filter(({ place }) =>
    privateOrExcluded.includes(getPlace(archive, place).project),
  );
  const keys = slots.map(({ session, from }) => entryKey(getSession(archive, session).uid, from));
  return listEntries(file).filter(
    ({ project, session = "", from }) => !labels.includes(project ?? "") && !keys.includes(entryKey(session, from)),
  );
}

/** They are counted in the file, whose list outlives the archive and the repository. */
function countOtherCommits(archive: Archive, file: DayFile): number {
  const projects = findCommitSection(file)?.lines.flatMap((line) => findProjectOf(line) ?? []) ?? [];
  const hidden = projects.length > 0 ? listHiddenLabels(archive, findHiddenFrom(archive, "otherProjects")) : [];
  return projects.filter((project) => !hidden.includes(project)).length;
}

function listHiddenLabels(archive: Archive, hidden: number[]): string[] {
  const projects = hidden.length > 0 ? listProjects(archive).filter(({ id }) => hidden.includes(id)) : [];
  return [...projects.flatMap(listAllNames), ...findHiddenInLog(archive, "otherProjects")];
}

export function listFailures(archive: Archive, entries: Entry[], unsettled?: UnsettledSince): string[] {
  return groupByProject(entries).flatMap(([project, own]) => {
    const work = own.flatMap(({ session = "", from, branch }) => {
      const id = findSessionId(archive, session);
      return id ? { session: id, from, branch } : [];
    });
    return listStillFailing(archive, work, unsettled).map((command) => `${project}: ${codeSpan(command)} was failing`);
  });
}

function countOpenHours(archive: Archive, { from, to }: Day): Hours {
  const hidden = findHiddenFrom(archive, "otherProjects");
  if (hidden.length === 0) return countHours(archive, { from, to });
  const projects = listActiveProjects(archive, { from, to }).filter((project) => !hidden.includes(project));
  return countHours(archive, { from, to, projects });
}

/** Given a machine, without the entries that other machines wrote. */
export function hashEntries(all: Entry[], machine?: string): string {
  const entries = all.filter((entry) => !machine || isFrom(machine, entry));
  return shortHash(
    entries.map(({ headline, details }) => hashWording([headline, ...details.map(({ text }) => text)])).join(),
  );
}

/** What the user wrote counts for every machine. */
function isFrom(machine: string, { stamp }: Entry): boolean {
  return !stamp || stamp.machine === machine;
}
