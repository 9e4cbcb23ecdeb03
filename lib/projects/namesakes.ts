import { basename } from "node:path";
import { dirname, join } from "../system/folders.ts";

/**
 * The folders that this one may be named after, such as `acme` for `acme-hotfix`. Worktrees are often named that way.
 */
export function listNamesakes(folder: string): string[] {
  return [...basename(folder).matchAll(/(?<=.)[-_.+@ ]/g)].map(({ index }) =>
    join(dirname(folder), basename(folder).slice(0, index)),
  );
}
