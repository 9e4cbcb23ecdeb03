import type { Period } from "../system/time.ts";
import type { Moment } from "./activity.ts";
import type { Archive } from "./archive.ts";
import { type StoredEvent, selectEvents } from "./events.ts";
import { sqlSessionOf } from "./ids.ts";
import { spendInScope } from "./requests.ts";
import type { Scope } from "./scope.ts";

/** A commit whose subject ends in a number, as that of a squash merge does. */
export interface NumberedCommit {
  project: number;
  subject: string;
  time: number;
  /** The branch of the work that it is known to have squashed. */
  branch: string | null;
}

/** The first sight of each pull request in these projects, in time order. */
export function listPullRequestEvents(archive: Archive, projects: number[]): StoredEvent[] {
  const ids = "SELECT id FROM events WHERE kind = 'pull-request' AND ref > ''";
  return selectEvents(archive, `id IN (${ids}) AND ${sqlInProjects(projects)}`);
}

/** The tool calls that are at most `distance` events away from this one. */
export function listCallsNear(archive: Archive, event: number, distance: number): StoredEvent[] {
  return selectEvents(archive, "id BETWEEN ?1 - ?2 AND ?1 + ?2 AND kind = 'tool'", event, distance);
}

/** The commands that renamed a branch, each with its session's start. The inner condition is that of `rename_events`. */
export function listRenameCommands(
  archive: Archive,
  projects: number[],
): (Pick<StoredEvent, "id" | "place" | "time" | "text"> & { started: number | null })[] {
  const ids = "SELECT id FROM events WHERE action = 'run' AND text GLOB '* branch -[mM] *'";
  const started = `SELECT started FROM sessions WHERE sessions.id = ${sqlSessionOf("events.id")}`;
  return archive.json(`SELECT json_group_array(
      json_object('id', id, 'place', place, 'time', time, 'text', text, 'started', (${started})))
    FROM events WHERE id IN (${ids}) AND outcome = 'ok' AND ${sqlInProjects(projects)}`);
}

/** When and where sessions made commits in a period, their subagents apart. The index alone answers this. */
export function listCommitMoments(archive: Archive, { from, to }: Period): Moment[] {
  const sql = `SELECT json_group_array(json_object('session', ${sqlSessionOf("id")}, 'place', place, 'time', time))
    FROM events WHERE kind = 'commit' AND time >= ? AND time < ? AND NOT subagent`;
  return archive.json(sql, from, to);
}

/** The quarters of an hour and the places in which these sessions made requests, in the order of sessions and times. */
export function listRequestMoments(archive: Archive, sessions: number[]): Moment[] {
  return archive.json(`SELECT json_group_array(json_object('session', session, 'place', place, 'time', time))
    FROM (SELECT DISTINCT session, time, place FROM spend WHERE session IN (${sessions}) AND requests > 0 ORDER BY 1, 2, 3)`);
}

/** The projects with requests in scope, each with the time of its first. */
export function listFirstRequests(archive: Archive, scope: Scope): { project: number; time: number }[] {
  return archive.all(`SELECT project, min(time) AS time FROM spend CROSS JOIN places ON places.id = place
    WHERE ${spendInScope(scope)} GROUP BY project`);
}

/** In time order. */
export function listNumberedCommits(archive: Archive, projects: number[]): NumberedCommit[] {
  const branch = `SELECT branch FROM events CROSS JOIN places AS worked ON worked.id = events.place
    WHERE events.id = event AND link = 'squash'`;
  return archive.json(`SELECT json_group_array(
      json_object('project', project, 'subject', subject, 'time', time, 'branch', (${branch})) ORDER BY time)
    FROM commits CROSS JOIN places ON places.id = place WHERE subject GLOB '* (#*)' AND project IN (${projects})`);
}

function sqlInProjects(projects: number[]): string {
  return `place IN (SELECT id FROM places WHERE project IN (${projects}))`;
}
