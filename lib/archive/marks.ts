import type { Archive } from "./archive.ts";

/** Under which rules the stored text was last gone over, and which damaged archives were salvaged into this one. */
export type Mark = "redaction" | "guardedProjects" | "expiredBefore" | "writtenCode" | "salvaged";

export function getMark(archive: Archive, name: Mark): string | undefined {
  return archive.value("SELECT value FROM marks WHERE name = ?", name);
}

export function setMark(archive: Archive, name: Mark, value: string): void {
  archive.run("INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value);
}
