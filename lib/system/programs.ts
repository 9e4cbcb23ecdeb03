import { constants, statSync } from "node:fs";
import { basename, delimiter, isAbsolute, resolve } from "node:path";
import { isAllowed } from "./files.ts";
import { listProgramFiles } from "./platform/program-files.ts";

/** Where the system looks if there is no PATH at all. */
const DEFAULT_PATH = "/usr/bin:/bin";

/**
 * The absolute path of the program with this name or path. Symlinks are not resolved, because they stay valid when the
 * program is updated. A name is never looked for in the current folder, which may be an untrusted repository. Windows
 * and the `which` package both look there first.
 */
export function findProgram(name: string, folders = splitPath(process.env.PATH ?? DEFAULT_PATH)): string | undefined {
  const candidates = isPath(name) ? [resolve(name)] : folders.map((folder) => resolve(folder, name));
  return candidates.flatMap(listProgramFiles).find(isProgram);
}

/** The absolute folders of a PATH. Windows allows quotes around each. */
export function splitPath(path: string): string[] {
  return path
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter(isAbsolute);
}

export function isPath(name: string): boolean {
  return basename(name) !== name;
}

export function isProgram(path: string): boolean {
  return isAllowed(path, constants.X_OK) && statSync(path).isFile();
}
