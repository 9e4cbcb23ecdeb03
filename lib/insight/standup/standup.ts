import { listWorkEntries } from "../../archive/activity.ts";
import type { Archive } from "../../archive/archive.ts";
import { listOtherCommits } from "../../archive/commits.ts";
import type { IndexedEntry } from "../../archive/entries.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import type { Scope } from "../../archive/scope.ts";
import { shortenHash } from "../../commits/describe.ts";
import { listMerges } from "../../commits/merges.ts";
import { readSquash } from "../../commits/squash.ts";
import type { Facts } from "../../events/entry-facts.ts";
import { listOpenWork } from "../../open-work/open-work.ts";
import { totalHours } from "../../sessions/totals.ts";
import { groupBy, unique } from "../../system/collections.ts";
import { DAY, overlaps } from "../../system/time.ts";
import { addGitFacts } from "../../threads/git-facts.ts";
import { completeEntries } from "../../timeline/notes.ts";
import { choosePoints, type Point } from "./points.ts";

/** How far outside the period a piece of work is searched for its pull request. */
const NEARBY = 5 * DAY;

export interface ProjectReport {
  project: string;
  /** The model's summary. `done` then holds only what the model was not shown. */
  prose: string | null;
  done: Point[];
  /** How many more pieces of work there were. */
  more: number;
  commits: Facts["commits"];
  pullRequests: Facts["pullRequests"];
  open: string[];
}

/** The model's summary of a project, and the entries that it was written from. */
export interface Prose {
  text: string;
  entries: IndexedEntry[];
}

/** The work that a standup tells of. */
export interface StandupWork {
  entries: IndexedEntry[];
  /** All entries of the period and of the days near it. */
  nearby: IndexedEntry[];
}

export function readWork(archive: Archive, scope: Scope): StandupWork {
  const near = { ...scope, from: scope.from - NEARBY, to: scope.to + NEARBY };
  const nearby = completeEntries(listWorkEntries(archive, near));
  const own = dropIdleRuns(nearby.filter((entry) => overlaps(entry, scope)));
  // These are copies, because git's facts are added to the nearby entries in place.
  return { entries: own.map((entry) => ({ ...entry, facts: { ...entry.facts } })), nearby };
}

/** The project with the most active time first. */
export function reportProjects(
  archive: Archive,
  scope: Scope,
  { entries, nearby }: StandupWork,
  prose?: Map<string, Prose>,
): ProjectReport[] {
  const worked = groupBy(entries, ({ label }) => label);
  const committed = groupBy(listOtherCommits(archive, scope), ({ project }) => project);
  const projects = unique([...worked.keys(), ...committed.keys()]);
  const merges = listMerges(archive, projects, Math.max(0, scope.from - NEARBY));
  const around = groupBy(addGitFacts(archive, nearby, merges), ({ label }) => label);
  const minutes = new Map(totalHours(archive, scope).projects.map(({ project, minutes }) => [project, minutes]));
  return projects
    .sort((a, b) => (minutes.get(b) ?? 0) - (minutes.get(a) ?? 0))
    .map((project) => {
      const [own, others] = [worked.get(project) ?? [], committed.get(project) ?? []];
      const written = prose?.get(project);
      const untold = written ? own.filter((entry) => !written.entries.includes(entry)) : own;
      const merged = merges.filter((merge) => merge.project === project);
      const { done, more } = choosePoints(untold, around.get(project) ?? [], written ? [] : others, merged);
      const sessions = new Set(own.map(({ session }) => session));
      const unlisted = others
        .filter(({ link, event }) => link !== "squash" || !sessions.has(sessionOfRow(event ?? 0)))
        .filter(({ subject }) => written || !readSquash(subject))
        .map(({ hash, subject }) => ({ hash: shortenHash(hash), subject }));
      return {
        project,
        prose: written?.text ?? null,
        done,
        more,
        commits: [...listCommits(own), ...unlisted],
        pullRequests: listPullRequests(own),
        open: listOpenWork(archive, own),
      };
    });
}

/** Beside the user's own work, a script's run is worth telling only if it changed something. */
function dropIdleRuns(entries: IndexedEntry[]): IndexedEntry[] {
  if (entries.every(({ headless }) => headless)) return entries;
  const changing = entries.filter(
    ({ facts }) => facts.files.length + facts.commits.length + facts.pullRequests.length > 0,
  );
  const sessions = new Set(changing.map(({ session }) => session));
  return entries.filter(({ headless, session }) => !headless || sessions.has(session));
}

/** An amended commit has a new hash and the same subject. */
function listCommits(entries: IndexedEntry[]): Facts["commits"] {
  const commits = entries.flatMap(({ facts }) => facts.commits);
  return [...new Map(commits.map((commit) => [commit.subject || commit.hash, commit])).values()];
}

function listPullRequests(entries: IndexedEntry[]): ProjectReport["pullRequests"] {
  const requests = entries.flatMap(({ facts }) => facts.pullRequests);
  return [...new Map(requests.map((request) => [request.url, request])).values()];
}
