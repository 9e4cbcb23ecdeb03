import { appendFileSync } from "node:fs";
import { PRIVATE_FILE, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";

// An entry that drew on what is forgotten is written again under the same key. The line `entry TIME KEY` in
// forgotten.txt tells the two apart: an export whose own list lacks that line holds the old one.

export function recordClearedEntries(keys: string[]): void {
  const lines = [...new Set(keys)].map((key) => `entry ${Date.now()} ${key}\n`);
  if (lines.length > 0) appendFileSync(paths.forgotten, `\n${lines.join("")}`, { mode: PRIVATE_FILE, flush: true });
}

/** The keys of the entries that have been cleared since that copy of the list was made. */
export function listClearedSince(copy: string): Set<string> {
  const known = new Set(readText(copy)?.split(/\r?\n/));
  const lines = [...(readText(paths.forgotten) ?? "").matchAll(/^entry \d+ (.+)$/gm)];
  return new Set(lines.filter(([line]) => !known.has(line)).map(([, key = ""]) => key));
}
