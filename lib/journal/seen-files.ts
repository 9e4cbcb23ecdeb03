import { join, relative } from "node:path";
import { listFolder } from "../system/files.ts";
import { hashNumber } from "../system/hash.ts";
import { paths } from "../system/paths.ts";
import { readJournal } from "./read.ts";
import { recordKeys } from "./write.ts";

// A file that is copied back looks new. So the journal records which files the log has had, and when each went missing.

/** A markdown file that the log did not hold when we last looked. */
export interface Arrival {
  path: string;
  /** Infinite for a file that was never seen. */
  awaySince: number;
}

/** Records which files have disappeared, and returns those that have appeared. It compares names and opens no file. */
export function takeStockOfFiles(): Arrival[] {
  const awaySince = new Map<string, number>();
  const seen = new Set<string>();
  for (const { keys, undo, time } of readJournal("seen"))
    for (const key of keys) {
      if (!undo) seen.add(key);
      else if (seen.delete(key)) awaySince.set(key, time);
    }
  const arrivals: Arrival[] = [];
  for (const folder of ["", "threads/", "sessions/", "remembered/"])
    for (const name of listFolder(join(paths.timeline, folder))) {
      const key = keyOf(folder + name);
      if (!name.endsWith(".md") || seen.delete(key)) continue;
      const path = join(paths.timeline, folder, name);
      arrivals.push({ path, awaySince: awaySince.get(key) ?? Number.POSITIVE_INFINITY });
    }
  recordKeys("seen", [...seen], true);
  return arrivals;
}

/** Records these files of the log as clean, which means that they hold nothing that a `forget` would have removed. */
export function recordSeen(files: string[]): void {
  recordKeys(
    "seen",
    files.map((path) => keyOf(relative(paths.timeline, path))),
  );
}

/** The name is hashed, because a thread's name may itself be forgotten later. */
function keyOf(name: string): string {
  return hashNumber(name).toString(36);
}
