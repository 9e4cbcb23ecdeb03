import type { Archive } from "../archive/archive.ts";
import { findPullRequestEvent, listLikeNamedWork } from "../archive/commit-links.ts";
import type { StoredCommit } from "../archive/commits.ts";
import { getPlace } from "../archive/projects.ts";
import { isTopicBranch } from "../projects/branches.ts";
import { DAY } from "../system/time.ts";

/** How long a branch may wait for its merge. */
const LONGEST_WAIT = 30 * DAY;
/** What GitHub adds to the subject of a squash merge. */
const NUMBER = / \(#(\d+)\)$/;

/** The event of the pull request that this commit names, or else of a branch's commit with its subject and its files. */
export function findSquashed(archive: Archive, commit: StoredCommit): number | undefined {
  const { project } = getPlace(archive, commit.place);
  const number = commit.subject.match(NUMBER)?.[1];
  const request = number && findPullRequestEvent(archive, project, number);
  if (request) return request;
  const files = commit.files.split("\n");
  const period = { from: commit.time - LONGEST_WAIT, to: commit.time };
  return listLikeNamedWork(archive, project, commit.subject.replace(NUMBER, ""), period).find(
    (work) =>
      isTopicBranch(work.branch) &&
      (work.files === null ? number : work.files.split("\n").every((file) => files.includes(file))),
  )?.event;
}

/** The pull request that a squash's subject names. Its `#7` stands in for the URL. */
export function readSquash(subject: string): { url: string; title: string } | undefined {
  const number = subject.match(NUMBER)?.[1];
  return number ? { url: `#${number}`, title: subject.replace(NUMBER, "") } : undefined;
}
