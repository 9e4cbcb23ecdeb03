import type { Archive } from "../archive/archive.ts";
import type { Manifest } from "./archive/format.ts";
import type { Root } from "./root.ts";
import type { EraseRule } from "./rule.ts";

/** One kind of the user's data. `stores.ts` lists them all. A store without `exportTo` never leaves the machine. */
export interface Store {
  /** The names of its files and folders in the live root. */
  files(root: Root): string[];
  /** Takes out what the rule covers, and notes each change in the root. A second run changes nothing more. */
  erase?(root: Root, rule: EraseRule): void;
  exportTo?(transfer: Transfer): Promise<void>;
  importFrom?(transfer: Transfer): Promise<void>;
  /** The user writes in its files too, so a purge erases our part and does not remove them. */
  holdsWriting?: boolean;
  /** The log stage reads it, and has to run before the stores that follow it in the list see its changes. */
  feedsLog?: boolean;
}

/** An export or an import between this machine and one machine's folder in an export. */
export interface Transfer {
  archive: Archive;
  live: Root;
  backup: Root;
  manifest: Manifest;
  /** What must not pass. */
  rule: EraseRule;
  /**
   * Works on each file. One that fails costs only itself, and an import passes over those that it has read as they are.
   * With `inBulk`, several files share a transaction and may be repeated, so `work` must change only the archive.
   */
  each(names: string[], work: (name: string) => void, options?: { inBulk?: boolean }): Promise<void>;
  /** Tells the user, who sees equal messages as one with a count. */
  tell(message: string, noun?: string): void;
}
