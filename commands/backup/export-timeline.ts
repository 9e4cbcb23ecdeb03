import { basename, join } from "node:path";
import { getForgotten } from "../../lib/redact/forgotten.ts";
import { listFolder, readText } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { escapeInline } from "../../lib/text/markdown.ts";
import { isSuperseded } from "../../lib/threads/rearrange.ts";
import { findCommitSection } from "../../lib/timeline/commit-section.ts";
import { type DayFile, dayFileName, formatDayFile, listDayFiles, readDayFile } from "../../lib/timeline/day-file.ts";
import { maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { removeRollup } from "../../lib/timeline/rollup.ts";
import {
  listField,
  listThreadEntries,
  listThreadFiles,
  parseThreadFile,
  readThreadFile,
  type ThreadFile,
  threadFileName,
  threadFilePath,
} from "../../lib/timeline/thread-file.ts";
import type { Context } from "../../workers/context.ts";
import { filterDay, filterThread, isForgottenDay } from "./filter.ts";
import type { Target } from "./format.ts";
import { createLingeringTest, type EntryTest, type Exclusion } from "./unwanted.ts";

/** Writes the day, thread and session files. One that cannot be read costs only itself. */
export function exportTimeline(
  { identity, reporter }: Context,
  { folder, read, put }: Target,
  exclusion: Exclusion,
): void {
  const isForgotten = createLingeringTest();
  const save = (name: string, text: string): void => put(`timeline/${name}`, maskMarkdown(text));
  const attempt = (name: string, work: (name: string) => void): void => {
    try {
      work(name);
    } catch (error) {
      reporter.problem(name, error);
    }
  };

  for (const date of listDayFiles())
    attempt(dayFileName(date), (name) =>
      save(name, formatOwnDay(readDayFile(date), identity.machine, exclusion, isForgotten)),
    );

  const threads: ThreadFile[] = [];
  const leftOver = new Set(listFolder(join(folder, "timeline/threads")).map((name) => `threads/${name}`));
  for (const slug of listThreadFiles())
    attempt(threadFileName(slug), (name) => {
      leftOver.delete(name);
      const thread = readThreadFile(slug);
      threads.push(thread);
      if (isExcluded(thread, exclusion)) return save(name, "");
      const filtered = filterThread(slug, readText(threadFilePath(slug)) ?? "", isForgotten);
      save(threadFileName(filtered.slug), filtered.text);
      if (filtered.slug !== slug) save(name, "");
    });
  // A restore would bring a thread back under its old name. Any other that is no longer here may be the only copy.
  for (const name of [...leftOver].filter((name) => name.endsWith(".md")))
    attempt(name, () => {
      const old = parseThreadFile(basename(name, ".md"), read(`timeline/${name}`));
      if (isExcluded(old, exclusion) || threads.some((thread) => isSuperseded(old, thread))) save(name, "");
    });

  for (const file of listFolder(join(paths.timeline, "sessions")).filter((name) => name.endsWith(".md")))
    attempt(`sessions/${file}`, (name) => {
      const session = decodeURIComponent(basename(file, ".md"));
      const isUnwanted = exclusion.sessions.has(session) || getForgotten().sessions.has(session);
      save(name, isUnwanted ? "" : (readText(join(paths.timeline, name)) ?? ""));
    });
}

function formatOwnDay(day: DayFile, machine: string, { covers, labels }: Exclusion, isForgotten: EntryTest): string {
  if (isForgottenDay(day)) return "";
  filterDay(day, (entry) => (entry.stamp?.machine ?? machine) !== machine || covers(entry) || isForgotten(entry));
  const commits = findCommitSection(day);
  if (commits?.lines.some((line) => labels.some((label) => line.includes(`**${escapeInline(label)}**`))))
    removeRollup(day, commits);
  return formatDayFile(day);
}

function isExcluded(thread: ThreadFile, { covers, labels }: Exclusion): boolean {
  if (labels.length === 0) return false;
  return (
    listField(thread, "projects").some((label) => labels.includes(label)) || listThreadEntries(thread).some(covers)
  );
}
