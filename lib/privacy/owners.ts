import { constants, existsSync } from "node:fs";
import { isTopicBranch } from "../projects/branches.ts";
import { listNamesakes } from "../projects/namesakes.ts";
import { isAllowed, listFolder } from "../system/files.ts";
import { dirname, join, listAncestors } from "../system/folders.ts";

/**
 * If this folder is gone, lists the repositories that it may have been a worktree of, going by its name and its branch.
 */
export function listFormerOwners(folder: string, branch: string): string[] {
  const gone = listAncestors(folder).filter((each) => !existsSync(each));
  const parent = dirname(gone.at(-1) ?? "/");
  const mayTell = gone.length > 0 && isTopicBranch(branch) && isAllowed(parent, constants.R_OK);
  const withBranch = (mayTell ? listFolder(parent) : [])
    .map((name) => join(parent, name))
    .filter((each) => existsSync(join(each, ".git/logs/refs/heads", branch)));
  return [...gone.flatMap(listNamesakes), ...withBranch];
}
