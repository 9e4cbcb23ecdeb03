import { rmSync } from "node:fs";
import { join } from "node:path";
import { listLineFiles } from "../journal/line-files.ts";
import { listFolder, readLink, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { places } from "../system/places.ts";
import { dayFilePath, formatOpening, listDayFiles, parseDayFile } from "../timeline/day-file.ts";
import { splitFrontMatter } from "../timeline/front-matter.ts";
import { listThreadFiles, threadFilePath } from "../timeline/thread-file.ts";
import { removeFolderIfEmpty } from "./footprint.ts";
import { pythonPlaces } from "./python/places.ts";

/** Deletes the archive, the settings and our day and thread files. Whatever else lies beside the day files stays. */
export function purgeData(): void {
  for (const date of listDayFiles().filter(isOurDayFile)) rmSync(dayFilePath(date));
  for (const slug of listThreadFiles().filter(isOurThreadFile)) rmSync(threadFilePath(slug));
  removeFolderIfEmpty(join(paths.timeline, "threads"));
  removeFolderIfEmpty(paths.timeline);
  // A linked folder may hold files of the user's too.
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

function isOurThreadFile(slug: string): boolean {
  return "format" in splitFrontMatter(readText(threadFilePath(slug)) ?? "").fields;
}

/** Companions such as archive.db-wal and errors.log.old count too. */
function isOurDataFile(name: string): boolean {
  const path = join(paths.data, name);
  const ours: string[] = [...Object.values(paths), places.record, pythonPlaces.copies];
  return (
    listLineFiles(paths.data).includes(name) ||
    ours.includes(path) ||
    [paths.archive, paths.errorLog].some((start) => path.startsWith(start))
  );
}
