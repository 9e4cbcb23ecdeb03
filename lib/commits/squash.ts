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

/**
 * Finds the work behind a squash merge: the event of the pull request that its subject names, or else that of a commit
 * on a topic branch with the same subject and files.
 */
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

/** The pull request that a squash merge's subject names. Its number, such as `#7`, is used in place of its URL. */
export function readSquash(subject: string): { url: string; title: string } | undefined {
  const number = subject.match(NUMBER)?.[1];
  return number ? { url: `#${number}`, title: subject.replace(NUMBER, "") } : undefined;
}
