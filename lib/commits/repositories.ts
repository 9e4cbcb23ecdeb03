import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Archive } from "../archive/archive.ts";
import { findHistoryStart, findRepositoryStamp, hasWorkIn, listKnownFolders } from "../archive/repositories.ts";
import { listAddedRepositories } from "../projects/added.ts";
import { unique } from "../system/collections.ts";
import { listFolder, stampOf } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { localMidnight } from "../system/time.ts";

const GIT_FOLDERS = [".git", ".bare", "."];
/** A commit in any worktree changes that worktree's reflog. The other paths show a change if no reflog is kept. */
const SIGNS_OF_CHANGE = ["logs/HEAD", "refs/heads", "packed-refs", "reftable"];

export interface Repository {
  folder: string;
  /** Commits count from this time on. */
  since: number;
  stamp: string;
}

/** The known repositories that may have changed since they were last read. This does not run git. */
export function listChangedRepositories(archive: Archive): Repository[] {
  const added = listAddedRepositories();
  const start = findHistoryStart(archive) ?? Number.POSITIVE_INFINITY;
  return unique([...listKnownFolders(archive), ...added.keys()]).flatMap((folder) => {
    const git = GIT_FOLDERS.map((name) => join(folder, name)).find((path) => existsSync(join(path, "HEAD")));
    if (!git) return [];
    const since = localMidnight(Math.min(start, added.get(folder) ?? start));
    const stamp = `${since} ${stampRefs(git)}`;
    if (stamp === findRepositoryStamp(archive, folder)) return [];
    return added.has(folder) || hasWorkIn(archive, folder) ? [{ folder, since, stamp }] : [];
  });
}

function stampRefs(git: string): string {
  const reflogs = listFolder(join(git, "worktrees")).map((name) => `worktrees/${name}/logs/HEAD`);
  return shortHash([...SIGNS_OF_CHANGE, ...reflogs].map((name) => stampOf(join(git, name))).join());
}
