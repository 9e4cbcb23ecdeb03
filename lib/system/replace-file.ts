import { statSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { makeFolder, PRIVATE_FILE } from "./files.ts";

/** Readers see the old content or the new, never a mix. A symlink is followed and an existing file keeps its mode. */
export function replaceFile(path: string, content: string | Buffer): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  makeFolder(dirname(path));
  // Waiting for the disk matters only where a power cut could take older content with it.
  writeFileAtomic.sync(path, content, { mode: existing?.mode ?? PRIVATE_FILE, fsync: existing !== undefined });
}
