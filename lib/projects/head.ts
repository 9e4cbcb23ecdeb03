import { statSync } from "node:fs";
import { readText } from "../system/files.ts";
import { join, listAncestors, resolve } from "../system/folders.ts";

export interface Head {
  /** A worktree's git folder is inside the clone that it belongs to. */
  gitFolder: string;
  branch?: string;
}

/** Reads what is checked out from git's own files, because starting git would double a hook's time. */
export function readHead(cwd: string): Head | undefined {
  for (const folder of listAncestors(cwd)) {
    const path = join(folder, ".git");
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) continue;
    const gitFolder = found.isFile() ? resolve(folder, readText(path)?.match(/^gitdir: (.+)/)?.[1] ?? "") : path;
    return { gitFolder, branch: readText(join(gitFolder, "HEAD"))?.match(/^ref: refs\/heads\/([^.].*)/)?.[1] };
  }
  return undefined;
}
