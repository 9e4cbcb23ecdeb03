import { closeSync, readSync } from "node:fs";
import { basename, join } from "node:path";
import { listFolder, unlessMissing } from "../system/files.ts";
import { asFields, type Fields } from "../system/json.ts";
import { openSync } from "../system/retrying-fs.ts";
import { parseJsonLine } from "./lines.ts";
import type { Transcript } from "./source.ts";

const OPENING_BYTES = 4096;

/** The paths that lie exactly `depth` folders below this one. */
export function listAtDepth(folder: string, depth: number): string[] {
  const paths = listFolder(folder).map((name) => join(folder, name));
  return depth === 0 ? paths : paths.flatMap((path) => listAtDepth(path, depth - 1));
}

/**
 * A transcript whose session id is near the start of the file. The id is read lazily, so unchanged files are not
 * opened.
 */
export function namedWithin(path: string, pattern: RegExp, fallback: string = basename(path)): Transcript {
  let session: string | undefined;
  return {
    path,
    get session() {
      session ??= readOpening(path).match(pattern)?.[1] ?? fallback;
      return session;
    },
  };
}

/** Empty if the line is damaged. */
export function parseRecord(line: Buffer): Fields {
  return asFields(parseJsonLine(line));
}

export function readOpening(path: string, length: number = OPENING_BYTES): string {
  const file = unlessMissing(() => openSync(path, "r"));
  if (file === undefined) return "";
  const bytes = Buffer.alloc(length);
  try {
    return bytes.toString("utf8", 0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}
