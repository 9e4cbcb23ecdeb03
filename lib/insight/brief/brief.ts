import { findLatestWorkSlot, listActiveBranches, listActiveProjects, listWorkEntries } from "../../archive/activity.ts";
import type { Archive } from "../../archive/archive.ts";
import { getEvents } from "../../archive/events.ts";
import { getPlace } from "../../archive/projects.ts";
import { EVERYTHING, type Scope } from "../../archive/scope.ts";
import { abbreviateSession, findSession, getSession } from "../../archive/sessions.ts";
import type { Slot } from "../../archive/slots.ts";
import { findLooseEnds, type LooseEnds } from "../../open-work/loose-ends.ts";
import { isTopicBranch } from "../../projects/branches.ts";
import { resumeCommand } from "../../sessions/resume.ts";
import { unique } from "../../system/collections.ts";
import { DAY, formatMoment, toIso } from "../../system/time.ts";
import { listOpenTasks } from "../../tasks/open-tasks.ts";
import type { Task } from "../../tasks/task.ts";
import { joinFacts } from "../../text/layout.ts";
import { keepTelling } from "../../timeline/headlines.ts";
import { completeEntries } from "../../timeline/notes.ts";
import { findStanding, type Standing } from "./standing.ts";

/** Counted back from the latest work, not from now, so that a holiday does not empty the list. */
const RECENT = 7 * DAY;
const MAX_HEADLINES = 2;
const MAX_NEWER = 3;

/** Where the work in one place stopped. */
interface Stop {
  project: string;
  branch: string | null;
  session: string;
  /** Enough of the session's id for any command. */
  id: string;
  time: string;
  /** The session's last headlines, the latest last. */
  done: string[];
}

export interface Brief extends Stop, LooseEnds, Standing {
  /** If this is the trunk, where later work on other branches stopped, the latest first. */
  newer: Stop[];
  /** The project's open tasks, the most urgent first. */
  tasks: Task[];
  resume: string | null;
}

export interface BriefRequest {
  /** All with recent work, if left out. */
  projects?: number[];
  branch?: string;
  /** The id of the session that asks, which is not earlier work. */
  asker?: string;
  limit: number;
}

interface Briefing {
  briefs: Brief[];
  /** The branch that was asked for, if it has no work and the project's latest stands in. */
  branchWithoutWork: string | null;
  /** How many more projects have recent work. */
  more: number;
}

/** One brief for each project, the latest first. */
export function gatherBriefs(archive: Archive, { projects, branch, asker, limit }: BriefRequest): Briefing {
  const except = asker === undefined ? undefined : findSession(archive, asker)?.id;
  const findSlot = (scope: Partial<Scope>): Slot | undefined =>
    findLatestWorkSlot(archive, { ...EVERYTHING, ...scope }, except);
  const onBranch = branch ? findSlot({ projects, branch: branch.toLowerCase() }) : undefined;
  const from = projects ? EVERYTHING.from : (findSlot({})?.from ?? 0) - RECENT;
  const slots = onBranch
    ? [onBranch]
    : (projects ?? listActiveProjects(archive, { ...EVERYTHING, from }))
        .flatMap((project) => findSlot({ from, projects: [project] }) ?? [])
        .sort((a, b) => a.headless - b.headless || b.from - a.from);
  return {
    briefs: slots.slice(0, limit).map((slot) => writeBrief(archive, slot, except)),
    branchWithoutWork: branch && !onBranch ? branch : null,
    more: Math.max(0, slots.length - limit),
  };
}

export function formatBriefHead({ time, project, branch }: Stop): string {
  return joinFacts([formatMoment(Date.parse(time)), project, branch]);
}

export function formatNewer({ time, branch, done, id }: Stop): string {
  return joinFacts([branch, formatMoment(Date.parse(time)), done.at(-1), `ID ${id}`]);
}

function writeBrief(archive: Archive, slot: Slot, asker?: number): Brief {
  const place = getPlace(archive, slot.place);
  return {
    ...describeStop(archive, slot),
    ...findLooseEnds(archive, slot, asker),
    ...findStanding(archive, place, slot),
    newer: isTopicBranch(place.branch) ? [] : listNewer(archive, slot, asker),
    tasks: listOpenTasks(archive, place.project),
    resume: resumeCommand(archive, getSession(archive, slot.session)),
  };
}

function listNewer(archive: Archive, slot: Slot, asker?: number): Stop[] {
  const scope = { ...EVERYTHING, from: slot.from, projects: [getPlace(archive, slot.place).project] };
  return listActiveBranches(archive, scope)
    .filter((branch) => branch !== "" && branch !== getPlace(archive, slot.place).branch.toLowerCase())
    .flatMap((branch) => findLatestWorkSlot(archive, { ...scope, branch }, asker) ?? [])
    .filter(({ lastTime, headless }) => lastTime > slot.lastTime && !headless)
    .slice(0, MAX_NEWER)
    .map((later) => describeStop(archive, later));
}

function describeStop(archive: Archive, slot: Slot): Stop {
  const session = getSession(archive, slot.session);
  const place = getPlace(archive, slot.place);
  const entries = listWorkEntries(archive, { from: slot.from - DAY, to: slot.to, session: slot.session }).filter(
    ({ label, branch, from }) => from === slot.from || (label === place.label && (branch ?? "") === place.branch),
  );
  return {
    project: place.label,
    branch: place.branch || null,
    session: session.uid,
    id: abbreviateSession(archive, session.uid),
    time: toIso(getEvents(archive, [slot.lastEvent])[0]?.time ?? slot.from),
    done: unique(keepTelling(completeEntries(entries)).map(({ headline }) => headline)).slice(-MAX_HEADLINES),
  };
}
