import { rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { listFolder, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { readLink, removeFolderIfEmpty } from "./footprint.ts";
import { places } from "./places.ts";

const DAY_FILE = /^\d{4}-\d\d-\d\d\.md$/;
const FRONT_MATTER = /^\uFEFF?\s*---\r?\n([\s\S]*?)^---/m;
const PYTHON_TOOL_TITLE = /^# .*\(Claude work log\)/m;

/** Deletes the archive, the settings and our day files. Whatever else lies beside the day files stays. */
export function purgeData(): void {
  for (const name of listFolder(paths.timeline).filter(isOurDayFile)) rmSync(join(paths.timeline, name));
  removeFolderIfEmpty(paths.timeline);
  const names = listFolder(paths.data).filter((name) => !readLink(paths.data) || isOurDataFile(name));
  for (const name of names) rmSync(join(paths.data, name), { recursive: true, force: true });
  removeFolderIfEmpty(paths.data);
}

// Note-taking programs name their files by date too, and the Python tool's may be the only record of old work.
function isOurDayFile(name: string): boolean {
  const path = join(paths.timeline, name);
  if (!DAY_FILE.test(name) || !statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const text = readText(path) ?? "";
  const keys = FRONT_MATTER.exec(text)?.[1] ?? "";
  return /^format: \d/m.test(keys) && /^timezone: /m.test(keys) && !PYTHON_TOOL_TITLE.test(text);
}

/** Companions such as archive.db-wal count too. */
function isOurDataFile(name: string): boolean {
  return [...Object.values(paths), places.record]
    .filter((path) => dirname(path) === paths.data)
    .some((path) => name === basename(path) || (path === paths.archive && name.startsWith(basename(path))));
}
