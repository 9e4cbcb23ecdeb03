import { existsSync } from "node:fs";
import type { Archive } from "../archive/archive.ts";
import { isKnownHash } from "../archive/commits.ts";
import { listPlaces } from "../archive/projects.ts";
import { listProjectFolders } from "../archive/repositories.ts";
import { isTopicBranch } from "../projects/branches.ts";
import { readGit } from "../projects/git.ts";
import { SECOND } from "../system/time.ts";
import { cleanSubject, LOG } from "./git-log.ts";

const MAX_COMMITS = 5000;
/** GitHub's message for a merge commit. Its body begins with the pull request's title. */
const MERGE_MESSAGE = /^Merge pull request (#\d+) from [^/\s]+\/(\S+)\n\n(.+)/;

/** A pull request that was merged by a merge commit. */
export interface Merge {
  project: string;
  /** The pull request's number, such as `#7`, which is used in place of its URL. */
  url: string;
  title: string;
  branch: string;
  time: number;
  /** The full hashes of the user's commits that it merged. */
  commits: string[];
}

interface Commit {
  hash: string;
  parents: string[];
}

/**
 * The merges that include commits known to the archive, the oldest first. They are read from git each time, not stored.
 */
export function listMerges(archive: Archive, projects: string[], since: number): Merge[] {
  const places = listPlaces(archive).filter(({ label }) => projects.includes(label));
  return [...new Map(places.map(({ project, label }) => [project, label]))].flatMap(([id, project]) => {
    // Several clones may show the same merge.
    const merges = listProjectFolders(archive, id)
      .filter(existsSync)
      .flatMap((folder) => readMerges(folder, since));
    return [...new Map(merges.map((merge) => [merge.url, merge])).values()].flatMap((merge) => {
      const commits = merge.commits.filter((hash) => isKnownHash(archive, hash));
      return commits.length > 0 ? { ...merge, project, commits } : [];
    });
  });
}

function readMerges(folder: string, since: number): Omit<Merge, "project">[] {
  const range = ["--branches", `--max-age=${Math.floor(since / SECOND)}`, `--max-count=${MAX_COMMITS}`];
  const log = readGit(folder, [...LOG, ...range, "--topo-order", "--reverse", "-z", "--format=%ct %H %P%n%B", "--"]);
  const history: Commit[] = [];
  return (log ?? "").split("\0").flatMap((record) => {
    const [head = "", ...message] = record.split("\n");
    const [seconds, hash = "", ...parents] = head.trim().split(" ");
    history.push({ hash, parents });
    const [, url, branch = "", title = ""] = message.join("\n").match(MERGE_MESSAGE) ?? [];
    // A merge of one long-lived branch into another is skipped, because it holds many pieces of work.
    if (!url || !isTopicBranch(branch)) return [];
    const commits = listBrought(history, parents);
    return { url, title: cleanSubject(title), branch, time: Number(seconds) * SECOND, commits };
  });
}

/**
 * The commits that lead to a merge, but not to its first parent. In `history` each commit comes after its parents, so
 * it is walked backwards, and only as far as the point where the branch began.
 */
function listBrought(history: Commit[], [first = "", ...others]: string[]): string[] {
  const [before, waiting] = [new Set([first]), new Set(others)];
  const brought: string[] = [];
  for (let index = history.length - 1; index >= 0 && waiting.size > 0; index--) {
    const { hash, parents } = history[index] as Commit;
    const isBrought = waiting.delete(hash) && !before.has(hash);
    if (isBrought) brought.push(hash);
    if (isBrought || before.has(hash)) for (const parent of parents) (isBrought ? waiting : before).add(parent);
  }
  // Those that are still waiting are older than the history.
  return [...brought, ...[...waiting].filter((hash) => !before.has(hash))];
}
