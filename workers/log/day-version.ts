import type { Archive } from "../../lib/archive/archive.ts";
import { wereCommitsShown } from "../../lib/archive/commits.ts";
import type { Day } from "../../lib/archive/days.ts";
import { listEntryStarts } from "../../lib/archive/notes.ts";
import { findCommitSection } from "../../lib/timeline/commit-section.ts";
import { type DayFile, dayFileName, listEntries } from "../../lib/timeline/day-file.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import { findRollup } from "../../lib/timeline/rollup.ts";

/**
 * Whoever adds to a day file counts that in its `additions`. So in a file made from the version that we last saw, the
 * count has grown by as much as is new. In an editor's older version, or a copy that another machine wrote without
 * seeing ours, it has not.
 */
export function judgeVersion(archive: Archive, file: DayFile, day: Day): "gone" | "edited" | "other" {
  if (!file.original?.toString().trim()) return "gone";
  const seen = new Set(listEntryStarts(archive, dayFileName(day.date)).map(([uid, from]) => entryKey(uid, from)));
  const isSummaryNew = !!findRollup(file)?.stamp && (day.rollup === "unwritten" || day.rollup === "deleted");
  const added = listEntryKeys(file).filter((key) => !seen.has(key)).length + Number(isSummaryNew);
  const mayHaveNewCommits = !!findCommitSection(file) && !wereCommitsShown(archive, day.date);
  const unexplained = (file.additions ?? 0) - day.additions - added;
  return unexplained === 0 || (unexplained === 1 && mayHaveNewCommits) ? "edited" : "other";
}

/** Of the entries that some machine wrote. */
export function listEntryKeys(file: DayFile): string[] {
  return listEntries(file).flatMap(({ stamp, session = "", from }) => (stamp ? [entryKey(session, from)] : []));
}

/** Of everything in the file that can be deleted. */
export function listHeldKeys(file: DayFile): string[] {
  return [
    ...listEntryKeys(file),
    ...(findRollup(file) ? [`${file.date} summary`] : []),
    ...(findCommitSection(file) ? [`${file.date} commits`] : []),
  ];
}
