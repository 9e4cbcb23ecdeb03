import { rmSync } from "node:fs";
import { join } from "node:path";
import { listNewRecords, mergeJournal, migrateJournal } from "../../lib/journal/write.ts";
import { listFolder, readText } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import type { Context } from "../../workers/context.ts";
import { exportCommits } from "./commits.ts";
import { eraseFromExport } from "./erase-from-export.ts";
import { exportSessions } from "./export-sessions.ts";
import { exportTimeline } from "./export-timeline.ts";
import { EXPORT_FORMAT, FORGET_KINDS, joinLines, MANIFEST, SHARED_KINDS } from "./format.ts";
import { findExclusion } from "./unwanted.ts";

/** Writes what is new or changed under this machine's name, and returns how many files that was. */
export async function exportTo(context: Context, destination: string): Promise<{ folder: string; written: number }> {
  const folder = join(destination, context.identity.machine);
  const read = (name: string): string => readText(join(folder, name)) ?? "";
  let written = 0;
  const put = (name: string, content: string): void => {
    if (read(name) === content) return;
    if (content) replaceFile(join(folder, name), content);
    else rmSync(join(folder, name));
    written++;
  };
  const target = { folder, read, put };
  const exclusion = findExclusion(context.archive);

  const { machine } = context.identity;
  migrateJournal(folder, machine);
  if (listNewRecords(paths.data, folder, machine, FORGET_KINDS).length > 0) eraseFromExport(target);
  const sessions = await exportSessions(context, target, exclusion);
  try {
    exportCommits(context.archive, target, exclusion);
  } catch (error) {
    context.reporter.problem("commits.jsonl", error);
  }
  exportTimeline(context, target, exclusion);
  const tasks = listFolder(paths.tasks).map((name) => [`tasks/${name}`, join(paths.tasks, name)] as const);
  for (const [name, path] of tasks) put(name, joinLines(read(name), readText(path)));
  if (mergeJournal(paths.data, folder, machine, [...SHARED_KINDS, "threaded"])) written++;
  put(MANIFEST, `${JSON.stringify({ format: EXPORT_FORMAT, sessions }).replaceAll("],", "],\n")}\n`);
  return { folder, written };
}
