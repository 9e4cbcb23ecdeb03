import type { Archive } from "../../archive/archive.ts";
import { listPlaces, type Place } from "../../archive/projects.ts";
import { groupBy } from "../../system/collections.ts";
import { hashNumber } from "../../system/hash.ts";
import { DAY, type Period } from "../../system/time.ts";
import { type BranchNamer, createBranchNamer, listRenames, type Rename } from "./branches.ts";
import { firstSeen, listPullRequests, type PullRequest } from "./pull-requests.ts";

/** How far from a pull request the work on its branch may be. */
export const LONGEST_WAIT = 30 * DAY;

/** What tells which branch and pull request some work was for, besides the session in which it was done. */
export interface Evidence {
  places: Map<number, Place>;
  renames: Rename[];
  nameBranch: BranchNamer;
  requests: PullRequest[];
}

/** For the work of these projects since a time. Git is asked. */
export function gatherEvidence(archive: Archive, projects: number[], since: number): Evidence {
  const places = new Map(listPlaces(archive).map((place) => [place.id, place]));
  const renames = listRenames(archive, places, projects);
  const nameBranch = createBranchNamer(renames);
  // An earlier merge may have ended the work on a branch, and is known only together with the commits that it brought.
  const requests = listPullRequests(archive, places, nameBranch, { projects, since: since - 2 * LONGEST_WAIT });
  return { places, renames, nameBranch, requests };
}

/** Returns a function that gives a checksum of all evidence that may bear on a project's work in a period. */
export function createChecksummer({ renames, requests }: Evidence): (project: number, period: Period) => number {
  const facts = [
    ...renames.map(({ project, since, id, from, to }) => ({
      project,
      from: since,
      to: Number.POSITIVE_INFINITY,
      hash: hashNumber(`${id} ${from} ${to}`) | 0,
    })),
    ...requests.map((request) => ({
      project: request.project,
      from: firstSeen(request) - LONGEST_WAIT,
      to: request.merged ?? firstSeen(request) + LONGEST_WAIT,
      hash: hashNumber(JSON.stringify(request)) | 0,
    })),
  ];
  const byProject = groupBy(facts, ({ project }) => project);
  return (project, { from, to }) => {
    let checksum = 0;
    for (const fact of byProject.get(project) ?? []) if (fact.from <= to && from <= fact.to) checksum ^= fact.hash;
    return checksum;
  };
}
