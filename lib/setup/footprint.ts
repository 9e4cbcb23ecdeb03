import { lstatSync, readdirSync } from "node:fs";
import { readText, unlessMissing } from "../system/files.ts";
import { replaceFile } from "../system/replace-file.ts";
import { rmdirSync } from "../system/retrying-fs.ts";

/** Writes the file only if its content differs, so that programs that watch it are not triggered needlessly. */
export function updateFile(path: string, content: string): void {
  if (readText(path) !== content) replaceFile(path, content);
}

/** A symlink to a folder was made by the user, so it is never removed. */
export function removeFolderIfEmpty(path: string): void {
  if (unlessMissing(() => lstatSync(path))?.isDirectory() && readdirSync(path).length === 0) rmdirSync(path);
}
