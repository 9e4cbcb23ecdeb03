import type { Moment } from "../../archive/activity.ts";
import type { Archive } from "../../archive/archive.ts";
import { listCommitMoments } from "../../archive/branch-work.ts";
import type { Place } from "../../archive/projects.ts";
import { QUARTER } from "../../archive/requests.ts";
import { listSessionStarts } from "../../archive/sessions.ts";
import { isTopicBranch } from "../../projects/branches.ts";
import { countLeading, groupBy, remember } from "../../system/collections.ts";
import { contains, HOUR, type Period } from "../../system/time.ts";
import { isWorkBranch } from "./branches.ts";
import { type Evidence, LONGEST_WAIT } from "./evidence.ts";
import { firstSeen, type PullRequest } from "./pull-requests.ts";

/** After a longer break, a session on the trunk may well have turned to something else. */
export const LONGEST_BREAK = 12 * HOUR;

/** What a session was working on. It is empty if that is not known. */
export interface Work {
  branch?: string;
  request?: PullRequest;
}

/** A quarter of an hour in which a session showed what it was working on. */
interface Clue {
  time: number;
  work: Work;
  /** It opened a pull request while it stayed on the trunk. */
  isFromTrunk?: boolean;
}

/** A part of a session that has no long break. */
export interface Sitting extends Period {
  session: number;
  /** The quarters of an hour in which it made requests, in order. */
  moments: Moment[];
}

/** `history` is in the order of sessions and times. */
export function splitIntoSittings(history: Moment[]): Sitting[] {
  const sittings: Sitting[] = [];
  for (const moment of history) {
    const { session, time } = moment;
    const last = sittings.at(-1);
    if (last?.session === session && time - (last.to - QUARTER) <= LONGEST_BREAK) {
      last.to = time + QUARTER;
      last.moments.push(moment);
    } else sittings.push({ session, from: time, to: time + QUARTER, moments: [moment] });
  }
  return sittings;
}

/**
 * Returns a function that says what any moment of some sessions was spent on. It is given all their sittings, so that
 * the answer does not depend on a filter.
 */
export function attributeWork(
  archive: Archive,
  { places, nameBranch, requests }: Evidence,
  sessions: number[],
  sittings: Sitting[],
): (moment: Moment) => Work {
  const placeOf = ({ place }: { place: number }): Place => places.get(place) as Place;
  const requestsByBranch = groupBy(requests, ({ project, branch }) => `${project} ${branch}`);
  const requestsBySession = groupBy(requests, ({ opened }) => opened?.session);
  const bySession = groupBy(sittings, ({ session }) => session);
  const span = {
    from: sittings.reduce((first, { from }) => Math.min(first, from), Date.now()),
    to: sittings.reduce((last, { to }) => Math.max(last, to), 0),
  };
  const commits = groupBy(listCommitMoments(archive, span), ({ session }) => session);
  const starts = listSessionStarts(archive, sessions);

  const workBranches = new Map<string, boolean>();
  const findOnBranch = (moment: Moment): Work | undefined => {
    const place = placeOf(moment);
    const branch = nameBranch(moment.session, place, moment.time);
    if (!remember(workBranches, branch, () => isWorkBranch(branch))) return undefined;
    const own = requestsByBranch.get(`${place.project} ${branch}`);
    if (!own) return { branch };
    // A session may begin on a branch that was merged earlier in that quarter of an hour.
    const started = starts.get(moment.session) ?? 0;
    return { branch, request: chooseRequest(own, { ...moment, time: Math.max(moment.time, started) }) };
  };
  const listClues = (sitting: Sitting, project: number): Clue[] => {
    const { session } = sitting;
    const isHere = (row: { place: number }): boolean => placeOf(row).project === project;
    const onBranches = sitting.moments.filter(isHere).flatMap((moment) => {
      const work = findOnBranch(moment);
      return work ? { time: moment.time, work } : [];
    });
    const isElsewhere = (request: PullRequest): boolean =>
      request.project === project && !onBranches.some(({ work }) => work.request === request);
    const opened = (requestsBySession.get(session) ?? []).filter(isElsewhere).map((request) => ({
      time: quarterOf(firstSeen(request)),
      work: { branch: request.branch, request },
      isFromTrunk: true,
    }));
    // Work ends with a commit on the trunk, and perhaps with the merge of a pull request that no transcript shows.
    const onTrunk = (commits.get(session) ?? []).filter(
      (commit) => isHere(commit) && !isTopicBranch(placeOf(commit).branch),
    );
    const unseen = (requestsBySession.get(undefined) ?? []).filter(
      (request) => contains(sitting, firstSeen(request)) && isElsewhere(request),
    );
    // An end just after the session opened a pull request, such as a release, takes nothing away from that.
    const openings = (requestsBySession.get(session) ?? []).map(firstSeen);
    const ends = [...onTrunk.map(({ time }) => time), ...unseen.map(firstSeen)]
      .filter((time) => !openings.some((opening) => quarterOf(time) <= opening && opening < time))
      .map((time) => ({ time: quarterOf(time), work: {} }));
    return [...onBranches, ...opened, ...ends]
      .filter(({ time }) => contains(sitting, time))
      .sort((a, b) => a.time - b.time);
  };

  const clues = new Map<Sitting, Map<number, Clue[]>>();
  return ({ session, place, time: exact }) => {
    const time = quarterOf(exact);
    const onBranch = findOnBranch({ session, place, time });
    if (onBranch) return onBranch;
    const { project, branch } = placeOf({ place });
    const sitting = bySession.get(session)?.find((each) => contains(each, time));
    if (!sitting) return {};
    const byProject = remember(clues, sitting, () => new Map());
    const own = remember(byProject, project, () => listClues(sitting, project));
    if (own.length === 0) return {};
    return inferWork(own, time, sitting.to, branch === "");
  };
}

/** Which of a branch's pull requests, given in order, a moment on that branch belongs to. */
function chooseRequest(requests: PullRequest[], { session, time }: Moment): PullRequest | undefined {
  const near = requests.filter(
    (request) =>
      time <= (request.merged ?? firstSeen(request) + LONGEST_WAIT) && firstSeen(request) - time < LONGEST_WAIT,
  );
  const next = near.find((request) => time <= firstSeen(request));
  const open = near.findLast((request) => firstSeen(request) < time);
  if (!open || !next) return open ?? next;
  // Without the time of a merge, only the session that opened one of the two tells where the first ended.
  return open.merged ? open : [next, open].find(({ opened }) => opened?.session === session);
}

/** What a quarter of an hour on no branch of its own was spent on. `end` is when the session next took a long break. */
function inferWork(clues: Clue[], time: number, end: number, isDetached: boolean): Work {
  const indexAt = (limit: number): number => countLeading(clues, (clue) => clue.time < limit);
  const [before, after] = [clues[indexAt(time + 1) - 1], clues[indexAt(time)]];
  const workAt = (clue?: Clue): Work => findCommon(clue ? clues.slice(indexAt(clue.time), indexAt(clue.time + 1)) : []);
  const around = findCommon([{ work: workAt(before) }, { work: workAt(after) }]);
  if (around.branch || around.request || before?.time === time || isDetached) return around;
  // A pull request that is merged before the session goes on to other work was being reviewed until then.
  const merged = workAt(before).request?.merged;
  if (merged && time <= merged && merged < (after ? after.time + QUARTER : end)) return workAt(before);
  const mayBeInReview = before?.isFromTrunk && !(merged && merged < time);
  return mayBeInReview ? {} : workAt(after);
}

/** The branch and the pull request on which all agree. */
function findCommon([first, ...others]: { work: Work }[]): Work {
  const { branch, request } = first?.work ?? {};
  return {
    branch: others.every(({ work }) => work.branch === branch) ? branch : undefined,
    request: others.every(({ work }) => work.request === request) ? request : undefined,
  };
}

function quarterOf(time: number): number {
  return time - (time % QUARTER);
}
