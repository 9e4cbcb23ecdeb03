import type { Archive } from "../archive/archive.ts";
import { findSession } from "../archive/sessions.ts";
import { describeSession, type SessionOverview } from "../sessions/overview.ts";
import { UsageError } from "../system/errors.ts";
import { type Board, listDescendants } from "./board.ts";
import { readOutsideId, requireTask } from "./ids.ts";
import { labelProject } from "./project.ts";
import type { Spent } from "./spent.ts";
import { isOpen, type Task } from "./task.ts";

export interface TaskRow extends Task {
  projectName: string | null;
  /** How many of its ancestors are in the same list. */
  depth: number;
}

export interface Milestone extends TaskRow, Spent {
  /** How many of the steps below it, at any depth, are done. */
  done: number;
  total: number;
  next: Task[];
}

export interface Detail extends Spent {
  id: string;
  /** Null for an external id. */
  task: TaskRow | null;
  parent: Task | null;
  children: TaskRow[];
  overviews: SessionOverview[];
}

/** Orders the tasks as a tree, each followed by its children in the list. */
export function arrangeTasks(archive: Archive, tasks: Task[]): TaskRow[] {
  const listed = new Set(tasks.map(({ uid }) => uid));
  const branch = (task: Task, depth: number): TaskRow[] => [
    toRow(archive, task, depth),
    ...tasks.filter(({ parent }) => parent === task.uid).flatMap((child) => branch(child, depth + 1)),
  ];
  return tasks.filter(({ parent }) => !parent || !listed.has(parent)).flatMap((task) => branch(task, 0));
}

export async function describeMilestones(archive: Archive, board: Board, milestones: Task[]): Promise<Milestone[]> {
  const { measureSpent } = await import("./spent.ts");
  return arrangeTasks(archive, milestones).map((milestone) => {
    const below = listDescendants(board, milestone);
    const steps = below.filter((task) => !task.milestone);
    const next = steps.filter(isOpen);
    const spent = measureSpent(archive, board, [milestone.uid, ...below.map(({ uid }) => uid)]);
    return { ...milestone, done: steps.length - next.length, total: steps.length, next, ...spent };
  });
}

/** A task or an external id, with the sessions linked to it or to anything below it. */
export async function describeTarget(archive: Archive, board: Board, id: string | undefined): Promise<Detail> {
  const outside = readOutsideId(id ?? "");
  if (outside && !board.links.get(outside)?.size) throw new UsageError(`No session is linked to ${outside}.`);
  const task = outside ? undefined : requireTask(board, id);
  const below = task ? listDescendants(board, task) : [];
  const { measureSpent } = await import("./spent.ts");
  const spent = measureSpent(archive, board, [task?.uid ?? outside ?? "", ...below.map(({ uid }) => uid)]);
  const sessions = spent.sessions.flatMap((uid) => findSession(archive, uid) ?? []);
  return {
    id: task?.id ?? outside ?? "",
    task: task ? toRow(archive, task, 0) : null,
    parent: board.tasks.get(task?.parent ?? "") ?? null,
    children: arrangeTasks(archive, below),
    ...spent,
    overviews: sessions.map((session) => describeSession(archive, session)).sort((a, b) => b.end.localeCompare(a.end)),
  };
}

function toRow(archive: Archive, task: Task, depth: number): TaskRow {
  return { ...task, projectName: task.project && labelProject(archive, task.project), depth };
}
