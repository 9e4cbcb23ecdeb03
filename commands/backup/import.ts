import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { noteImported, wasImported } from "../../lib/archive/export.ts";
import { findSession } from "../../lib/archive/sessions.ts";
import { refreshPrices } from "../../lib/cost/refresh.ts";
import { mergeJournal } from "../../lib/journal/write.ts";
import { reloadForgotten } from "../../lib/redact/forgotten.ts";
import { UsageError } from "../../lib/system/errors.ts";
import { listFolder, readText, stampOf } from "../../lib/system/files.ts";
import { readJsonFile } from "../../lib/system/json-file.ts";
import { paths } from "../../lib/system/paths.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { CONFLICT_COPY } from "../../lib/timeline/conflicts.ts";
import { maskJsonLines, maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { type Context, yieldToEventLoop } from "../../workers/context.ts";
import { log } from "../../workers/log/log.ts";
import { openThreadStore } from "../../workers/threads/group-by-evidence.ts";
import { ingestAndLog, linkCommitsAndThreads } from "../../workers/tick.ts";
import { importCommits } from "./commits.ts";
import { EXPORT_FORMAT, joinLines, MANIFEST, SHARED_KINDS } from "./format.ts";
import { importDay } from "./import-day.ts";
import { importSession } from "./import-session.ts";
import { importThread } from "./import-thread.ts";
import { createRefusals } from "./unwanted.ts";

/** Merges every machine's export in the folder, this machine's own backup too. It never calls the model. */
export async function importFrom(context: Context, source: string): Promise<{ machines: number; events: number }> {
  const machines = findMachines(source);
  const { archive, identity, reporter } = context;
  let events = 0;

  /** A file that has not changed since it was last imported is passed over. One that fails costs only itself. */
  const each = async (
    subfolder: string,
    pattern: RegExp,
    merge: (path: string, machine: string, folder: string) => void,
  ): Promise<void> => {
    const files = machines.flatMap((folder) =>
      listFolder(join(folder, subfolder))
        .filter((name) => pattern.test(name) && !CONFLICT_COPY.test(name))
        .map((name) => ({ path: join(folder, subfolder, name), folder })),
    );
    for (const [index, { path, folder }] of files.entries()) {
      if (wasImported(archive, path, stampImport(path))) continue;
      try {
        archive.write(() => {
          merge(path, basename(folder), folder);
          noteImported(archive, path, stampImport(path));
        });
      } catch (error) {
        reporter.problem(path, error);
      }
      reporter.progress(`Importing ${subfolder || "commits"}`, index + 1, files.length);
      await yieldToEventLoop();
    }
  };
  const addLines = (path: string, own: string): void =>
    replaceFile(own, joinLines(readText(own), maskJsonLines(readText(path) ?? "")));

  // Every machine's journal counts: a backup may be restored under another name than it was made.
  for (const folder of machines) mergeJournal(folder, paths.data, basename(folder), SHARED_KINDS);
  reloadForgotten();
  // A log that is gone is written again first: beside one restored day, all the others would pass for deleted.
  if (!existsSync(paths.timeline)) await log(context);
  const refusalOf = createRefusals(archive);
  // The log comes before this machine's own transcripts: what a backup has summarised must not be written afresh.
  await each("timeline", /^\d{4}-\d\d-\d\d\.md$/, (path, machine, folder) =>
    importDay(context, basename(path, ".md"), readText(path) ?? "", machine, refusalOf(folder)),
  );
  await ingestAndLog(context);
  await each("sessions", /\.jsonl$/, (path, machine) => {
    events += importSession(archive, path, machine === identity.machine ? undefined : machine);
  });
  await each("", /^commits\.jsonl$/, (path) => importCommits(archive, path));
  await refreshPrices(archive);
  await log(context);
  const threadStore = openThreadStore(context);
  const threadRefusalOf = createRefusals(archive);
  await each("timeline/threads", /^[^._].*\.md$/, (path, machine, folder) =>
    importThread(threadStore, basename(path, ".md"), readText(path) ?? "", machine, threadRefusalOf(folder)),
  );
  // What the other machine's user took out of a thread, or the model has sorted there, is settled here too.
  for (const folder of machines) mergeJournal(folder, paths.data, basename(folder), ["threaded"]);
  await each("timeline/sessions", /\.md$/, (path) => {
    const own = join(paths.timeline, "sessions", basename(path));
    const session = findSession(archive, decodeURIComponent(basename(path, ".md")));
    if (session?.started && !session.revision && !existsSync(own)) replaceFile(own, maskMarkdown(readText(path) ?? ""));
  });
  await each("tasks", /\.jsonl$/, (path) => addLines(path, join(paths.tasks, basename(path))));
  await linkCommitsAndThreads(context);
  return { machines: machines.length, events };
}

/** It changes with the file, and when the log's folder is made anew: what went into a lost log is wanted again. */
function stampImport(path: string): string {
  return `${stampOf(path)} ${statSync(paths.timeline, { throwIfNoEntry: false })?.birthtimeMs}`;
}

function findMachines(source: string): string[] {
  const folders = [source, ...listFolder(source).map((name) => join(source, name))].filter((folder) =>
    existsSync(join(folder, MANIFEST)),
  );
  if (folders.length === 0) throw new UsageError(`${source} holds no export. \`ccrecall export DIR\` writes one.`);
  for (const folder of folders) {
    const format = Number((readJsonFile(join(folder, MANIFEST)) as { format?: unknown } | undefined)?.format);
    if (format > EXPORT_FORMAT) throw new Error(`${folder} was exported by a newer ccrecall. Update this one.`);
  }
  return folders;
}
