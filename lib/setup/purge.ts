import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { listFolder, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { dayFilePath, formatOpening, listDayFiles, parseDayFile } from "../timeline/day-file.ts";
import { splitFrontMatter } from "../timeline/front-matter.ts";
import { listThreadFiles, removeThreadFile, threadFilePath } from "../timeline/thread-file.ts";
import { readLink, removeFolderIfEmpty } from "./footprint.ts";
import { places } from "./places.ts";

/** Deletes the archive, the settings and our day and thread files. Whatever else lies beside the day files stays. */
export function purgeData(): void {
  for (const date of listDayFiles().filter(isOurDayFile)) rmSync(dayFilePath(date));
  for (const slug of listThreadFiles())
    if ("format" in splitFrontMatter(readText(threadFilePath(slug)) ?? "").fields) removeThreadFile(slug);
  removeFolderIfEmpty(join(paths.timeline, "threads"));
  removeFolderIfEmpty(paths.timeline);
  const names = listFolder(paths.data).filter((name) => !readLink(paths.data) || isOurDataFile(name));
  for (const name of names) rmSync(join(paths.data, name), { recursive: true, force: true });
  removeFolderIfEmpty(paths.data);
}

// A daily note of the user's or a day of the Python tool's gets our front matter when we add to it, but never our title.
function isOurDayFile(date: string): boolean {
  const { fields, body } = splitFrontMatter(readText(dayFilePath(date)) ?? "");
  const { title } = formatOpening(parseDayFile(date, ""));
  return "format" in fields && body.trimStart().split(/\r?\n/)[0] === title;
}

/** Companions such as archive.db-wal count too. */
function isOurDataFile(name: string): boolean {
  return [...Object.values(paths), places.record]
    .filter((path) => dirname(path) === paths.data)
    .some((path) => name === basename(path) || (path === paths.archive && name.startsWith(basename(path))));
}
