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
  const parentsOf = new Map<string, string[]>();
  return (log ?? "").split("\0").flatMap((record) => {
    const [head = "", ...message] = record.split("\n");
    const [seconds, hash = "", ...parents] = head.trim().split(" ");
    parentsOf.set(hash, parents);
    const [, url, branch = "", title = ""] = message.join("\n").match(MERGE_MESSAGE) ?? [];
    // A merge of one long-lived branch into another is skipped, because it holds many pieces of work.
    if (!url || !isTopicBranch(branch)) return [];
    const before = listAncestors(parentsOf, parents.slice(0, 1));
    const commits = [...listAncestors(parentsOf, parents.slice(1))].filter((commit) => !before.has(commit));
    return { url, title: cleanSubject(title), branch, time: Number(seconds) * SECOND, commits };
  });
}

/** These commits and all their ancestors. A loop over a Set also visits the items that are added during the loop. */
function listAncestors(parentsOf: Map<string, string[]>, commits: string[]): Set<string> {
  const found = new Set(commits);
  for (const commit of found) for (const parent of parentsOf.get(commit) ?? []) found.add(parent);
  return found;
}
