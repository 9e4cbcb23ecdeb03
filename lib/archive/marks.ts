import type { Archive } from "./archive.ts";

/**
 * Under which rules the stored text was last gone over, which damaged archives were salvaged into this one,
 * whether the user has heard of `sync --history`, which projects have been merged or compared, whether the
 * full-text index is out of date, and whether a transcript had copies of work whose original was not known.
 */
export type Mark =
  | "redaction"
  | "guardedProjects"
  | "expiredBefore"
  | "writtenCode"
  | "salvaged"
  | "index"
  | "orphanedCopies"
  | "historyMentioned"
  | "merges"
  | "tracedProjects";

export function getMark(archive: Archive, name: Mark): string | undefined {
  return archive.value("SELECT value FROM marks WHERE name = ?", name);
}

export function setMark(archive: Archive, name: Mark, value: string): void {
  archive.run("INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value);
}
