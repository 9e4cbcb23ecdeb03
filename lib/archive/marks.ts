import type { Archive } from "./archive.ts";

/** Under which rules the stored text was last gone over. */
export type Mark = "redaction" | "guardedProjects" | "expiredBefore" | "writtenCode";

export function getMark(archive: Archive, name: Mark): string | undefined {
  return archive.value("SELECT value FROM marks WHERE name = ?", name);
}

export function setMark(archive: Archive, name: Mark, value: string): void {
  archive.run("INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value);
}
