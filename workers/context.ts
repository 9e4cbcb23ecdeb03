import { type Archive, openForWriting } from "../lib/archive/archive.ts";
import { type Config, loadConfig } from "../lib/config.ts";
import { recordError } from "../lib/system/error-log.ts";
import { type Identity, keepIdentity, loadIdentity } from "../lib/system/identity.ts";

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
  const archive = openForWriting();
  const identity = loadIdentity();
  keepIdentity(identity);
  return { archive, config, identity, mode, reporter };
}

/** Lets timers and signals run: long synchronous work would starve the lock's refresh, and Ctrl-C. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
