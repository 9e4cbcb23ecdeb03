import type { Archive } from "../lib/archive/archive.ts";
import { openForWriting } from "../lib/archive/open-for-writing.ts";
import { type Config, loadConfig } from "../lib/config.ts";
import { listLineFiles } from "../lib/journal/line-files.ts";
import { readKeys } from "../lib/journal/read.ts";
import { migrateJournal } from "../lib/journal/write.ts";
import type { UnsettledSince } from "../lib/open-work/loose-ends.ts";
import { findArchiveFault } from "../lib/system/archive-state.ts";
import { recordError } from "../lib/system/error-log.ts";
import { type Identity, keepIdentity, loadIdentity } from "../lib/system/identity.ts";
import { paths } from "../lib/system/paths.ts";

/** What every stage works with. */
export interface Context {
  archive: Archive;
  config: Config;
  identity: Identity;
  /** In the foreground a person is waiting, and the environment is their shell's. */
  mode: "foreground" | "background";
  reporter: Reporter;
  /** The archive is a copy, and no file may be written. */
  isDryRun?: boolean;
  /** Shared by the days that one run of the log stage writes. */
  unsettled?: UnsettledSince;
}

export interface Reporter {
  progress(stage: string, done: number, total: number): void;
  /** Something went wrong that costs only its own file or day. */
  problem(where: string, error: unknown): void;
}

export const UNATTENDED: Reporter = { progress: () => {}, problem: recordError };

/** An archive that is damaged or gone is restored first. If the work finds it damaged, the work is done again. */
export async function withContext<Result>(
  mode: Context["mode"],
  reporter: Reporter,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const attempt = async (): Promise<Result> => {
    const config = loadConfig();
    const report = findArchiveFault() && (await (await import("./restore.ts")).restoreArchive());
    if (report && mode === "foreground") console.error(report);
    const archive = openForWriting();
    const identity = loadIdentity();
    keepIdentity(identity);
    if (listLineFiles(paths.data).length > 0) archive.write(() => migrateJournal(paths.data, identity.machine));
    const context = { archive, config, identity, mode, reporter };
    return finishPendingForget(context)
      .then(() => work(context))
      .finally(archive.close);
  };
  const first = attempt();
  await first.catch(() => {});
  return findArchiveFault() ? attempt() : first;
}

/** A `forget` is recorded before it is carried out, so that whoever writes next can finish it. */
export async function finishPendingForget(context: Context): Promise<void> {
  if (!context.isDryRun && readKeys("forgetting").size > 0)
    await (await import("./forget.ts")).finishForgetting(context);
}

/** Lets timers and signals run: long synchronous work would starve the lock's refresh, and Ctrl-C. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
