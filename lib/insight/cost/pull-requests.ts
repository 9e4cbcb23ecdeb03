import { listToolCalls } from "../../archive/activity.ts";
import type { Archive } from "../../archive/archive.ts";
import { listCallsNear, listNumberedCommits, listPullRequestEvents } from "../../archive/branch-work.ts";
import type { StoredEvent } from "../../archive/events.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import { listProjects, type NamedProject, type Place } from "../../archive/projects.ts";
import { listMerges } from "../../commits/merges.ts";
import { readSquash } from "../../commits/squash.ts";
import { normalizeRemote } from "../../projects/checkout.ts";
import { redact } from "../../redact/redact.ts";
import { remember } from "../../system/collections.ts";
import { readPullRequestTitle } from "../../turns/pull-request-title.ts";
import { type BranchNamer, isWorkBranch } from "./branches.ts";

/** How many events may lie between a pull request's link and the call that opened it. */
const NEAR = 4;
const SUBAGENT_TOOLS = ["Agent", "Task"];
const LOOKS_AT_REQUEST = /\b(?:gh pr|glab mr) (?!list|create)/;

export interface PullRequest {
  /** Such as `api#7`. */
  name: string;
  /** The project whose sessions worked on it, which need not be its repository. */
  project: number;
  url: string | null;
  title: string;
  /** Its branch in that project, if it is known. */
  branch?: string;
  opened?: { session: number; time: number };
  merged?: number;
}

/** The pull requests that the projects' sessions opened, and those that git shows as merged since a time. */
export function listPullRequests(
  archive: Archive,
  places: Map<number, Place>,
  nameBranch: BranchNamer,
  { projects, since }: { projects: number[]; since: number },
): PullRequest[] {
  const chosen = listProjects(archive).filter(({ id }) => projects.includes(id));
  const byId = new Map(chosen.map((project) => [project.id, project]));
  const requests = new Map<string, PullRequest>();

  for (const event of listPullRequestEvents(archive, projects)) {
    const place = places.get(event.place) as Place;
    const title = event.text || findOpeningTitle(archive, event);
    if (title === undefined) continue;
    const url = event.ref ?? "";
    const remote = normalizeRemote(url) ?? "";
    const isOwn = isRepositoryOf(byId.get(place.project), remote);
    const name = `${isOwn ? place.label : remote.replace(/^[^/]*\//, "")}#${url.match(/\/(\d+)(?:[/?#]\D*)?$/)?.[1]}`;
    const opened = { session: sessionOfRow(event.id), time: event.time };
    const head = nameBranch(opened.session, place, event.time);
    const branch = isOwn && isWorkBranch(head) ? head : undefined;
    // A fork and its upstream number their pull requests apart.
    const key = requests.has(name) ? url : name;
    requests.set(key, { name: key, project: place.project, url, title, branch, opened });
  }

  const noteMerge = (
    { id, label }: NamedProject,
    number: string,
    title: string,
    time: number,
    branch: string,
  ): void => {
    const name = `${label}${number}`;
    if (!requests.has(name) && !isWorkBranch(branch)) return;
    const request = remember(requests, name, () => ({ name, project: id, url: null, title }));
    if (time < (request.opened?.time ?? 0)) return;
    Object.assign(request, { title, merged: time });
    if (isWorkBranch(branch)) request.branch ??= branch;
  };
  for (const { project, subject, time, branch } of listNumberedCommits(archive, projects)) {
    const [owner, squash] = [byId.get(project), readSquash(subject)];
    // The branch of a pull request that a session opened has been judged above.
    if (owner && squash)
      noteMerge(owner, squash.url, squash.title, time, requests.has(owner.label + squash.url) ? "" : (branch ?? ""));
  }
  const byLabel = new Map(chosen.map((project) => [project.label, project]));
  for (const { project, url, title, time, ...merge } of listMerges(archive, [...byLabel.keys()], since)) {
    const branch = redact(merge.branch);
    noteMerge(byLabel.get(project) as NamedProject, url, title, time, branch);
    // Git knows better than the folder in which the command ran.
    const request = requests.get(project + url);
    if (request) request.branch = branch;
  }
  return [...requests.values()].sort((a, b) => firstSeen(a) - firstSeen(b));
}

export function firstSeen({ opened, merged }: PullRequest): number {
  return opened?.time ?? merged ?? 0;
}

/** The title, perhaps empty, under which a linked pull request was opened. Undefined if the session only looked at it. */
function findOpeningTitle(archive: Archive, { id, ref }: StoredEvent): string | undefined {
  const calls = listCallsNear(archive, id, NEAR);
  const commands = calls.filter(({ action }) => action === "run");
  const openings = commands.filter(({ text }) => readPullRequestTitle(text) !== undefined);
  const own =
    openings.find(({ output }) => output?.split(/\s/).includes(ref ?? "")) ?? openings.find(({ output }) => !output);
  if (own) return readPullRequestTitle(own.text);
  if (calls.some(({ tool }) => tool?.endsWith("create_pull_request"))) return "";
  // A subagent's calls may be in no transcript. So it opened the pull request, unless the session has just turned to one.
  const isLookedAt = commands.some(
    (call) => call.id < id && LOOKS_AT_REQUEST.test(call.text) && !namesOther(call.text, ref),
  );
  const hasSubagent = listToolCalls(archive, sessionOfRow(id), SUBAGENT_TOOLS).some((call) => call < id);
  return hasSubagent && !isLookedAt ? "" : undefined;
}

function namesOther(command: string, url: string | null): boolean {
  const number = command.match(/\b(?:pr|mr) \w+ #?(\d+)/)?.[1];
  return number !== undefined && !url?.endsWith(`/${number}`);
}

/** A fork has its upstream's name. */
function isRepositoryOf(project: NamedProject | undefined, remote: string): boolean {
  return project?.keys.includes(remote) || project?.name.toLowerCase() === remote.split("/").at(-1);
}
