import { statSync } from "node:fs";
import { noteImported, wasImported } from "../../archive/export.ts";
import { paths } from "../../system/paths.ts";
import { pathIn } from "../root.ts";
import type { Transfer } from "../store.ts";

// The user's notes have no ids. One that the backup has and the log lacks was removed on purpose only if the log has
// once held all of that file. Otherwise the log was lost or replaced, and the backup may be the only copy.

const OUR_FIELD =
  /^(?:---|(?:format|date|timezone|additions|api_cost|projects|branches|first|last|aliases|apart|provisional):)/;

/** It changes when the log's folder is made anew. */
export function stampLog(): string {
  return String(statSync(paths.timeline, { throwIfNoEntry: false })?.birthtimeMs);
}

export function hasLogHeld({ archive, backup }: Transfer, name: string): boolean {
  return wasImported(archive, `held ${pathIn(backup, name)}`, stampLog());
}

export function setLogHeld(transfer: Transfer, name: string, isHeld: boolean): void {
  if (hasLogHeld(transfer, name) === isHeld) return;
  noteImported(transfer.archive, `held ${pathIn(transfer.backup, name)}`, isHeld ? stampLog() : "");
}

/** Takes note of whether the exported file holds more than the log's. */
export function noteExported(transfer: Transfer, name: string, holdsMore: boolean): void {
  setLogHeld(transfer, name, !holdsMore);
  if (holdsMore) transfer.tell("Kept in the export what this machine has lost, for `ccrecall import`", "file");
}

/** Whether the user has added a key or a comment to the front matter of a day or a thread. */
export function hasUserFields(front: string): boolean {
  return front.split("\n").some((line) => line.trim() && !OUR_FIELD.test(line.trim()));
}

/** The text, and below it those of the lines that it lacks. */
export function withLines(text: string, lines: string[]): string {
  const missing = lines.filter((line) => !text.includes(line.trim()));
  return missing.length > 0 ? `${text.trimEnd()}\n\n${missing.join("\n")}\n` : text;
}
