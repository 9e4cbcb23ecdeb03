import type { Archive } from "../lib/archive/archive.ts";
import { isDamaged, setAsideIfDamaged } from "../lib/archive/damage.ts";
import { openForWriting } from "../lib/archive/open-for-writing.ts";
import { type Config, loadConfig } from "../lib/config.ts";
import { listLineFiles } from "../lib/journal/line-files.ts";
import { migrateJournal } from "../lib/journal/write.ts";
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
}

export interface Reporter {
  progress(stage: string, done: number, total: number): void;
  /** Something went wrong that costs only its own file or day. */
  problem(where: string, error: unknown): void;
}

export const UNATTENDED: Reporter = { progress: () => {}, problem: recordError };

export function openContext(mode: Context["mode"], reporter: Reporter): Context {
  const config = loadConfig();
  const archive = openSoundArchive(mode);
  const identity = loadIdentity();
  keepIdentity(identity);
  if (listLineFiles(paths.data).length > 0) archive.write(() => migrateJournal(paths.data, identity.machine));
  return { archive, config, identity, mode, reporter };
}

/** If the work finds the archive damaged, it is done again on a new one. */
export async function withContext<Result>(
  mode: Context["mode"],
  reporter: Reporter,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const attempt = (): Promise<Result> => {
    const context = openContext(mode, reporter);
    return work(context).finally(context.archive.close);
  };
  const first = attempt();
  await first.catch(() => {});
  return isDamaged() ? attempt() : first;
}

function openSoundArchive(mode: Context["mode"]): Archive {
  const aside = setAsideIfDamaged();
  if (aside && mode === "foreground")
    console.error(`The archive was damaged. It is kept as ${aside}, and a new one is built.`);
  try {
    return openForWriting();
  } catch (error) {
    if (isDamaged() && !aside) return openSoundArchive(mode);
    throw error;
  }
}

/** Lets timers and signals run: long synchronous work would starve the lock's refresh, and Ctrl-C. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
