import type { Archive } from "../archive/archive.ts";
import { redact } from "../redact/redact.ts";
import { unique } from "../system/collections.ts";
import { UsageError } from "../system/errors.ts";
import { oneLine } from "../text/shorten.ts";
import { type Board, isWithin } from "./board.ts";
import { requireTask } from "./ids.ts";
import { requireProjectKey } from "./project.ts";
import type { Task, TaskFields } from "./task.ts";

/** The value that clears a field. */
export const NONE = "none";
const MAX_TITLE_LENGTH = 500;

interface GivenFields extends Partial<Pick<TaskFields, "title" | "milestone" | "status" | "priority">> {
  step?: boolean;
  effort?: TaskFields["effort"] | typeof NONE;
  tags?: string;
  parent?: string;
  project?: string;
}

/** The fields that were given for a new task or for `task`, checked and redacted. */
export function readFields(archive: Archive, board: Board, given: GivenFields, task?: Task): Partial<TaskFields> {
  const { title, milestone, step, status, priority, effort, tags, parent, project } = given;
  if (milestone && step) throw new UsageError("Give --milestone or --step, not both.");
  const fields: Partial<TaskFields> = {};
  if (title !== undefined) fields.title = readTitle(title);
  if (milestone || step) fields.milestone = !step;
  if (status !== undefined) fields.status = status;
  if (priority !== undefined) fields.priority = priority;
  if (effort !== undefined) fields.effort = effort === NONE ? null : effort;
  if (tags !== undefined) fields.tags = tags === NONE ? [] : readTags(tags);
  if (parent !== undefined) fields.parent = parent === NONE ? null : readParent(board, parent, task);
  if (project !== undefined) fields.project = project === NONE ? null : requireProjectKey(archive, project);
  return fields;
}

function readTitle(given: string): string {
  const title = oneLine(redact(given));
  if (!title) throw new UsageError("The title is empty.");
  if (title.length <= MAX_TITLE_LENGTH) return title;
  throw new UsageError(`The title has ${title.length} characters. The limit is ${MAX_TITLE_LENGTH}.`);
}

function readTags(given: string): string[] {
  const tags = redact(given).toLowerCase().split(",");
  return unique(tags.map((tag) => oneLine(tag).replace(/^#/, ""))).filter(Boolean);
}

function readParent(board: Board, id: string, task: Task | undefined): string {
  const parent = requireTask(board, id);
  if (task && isWithin(board, parent.uid, task.uid)) {
    throw new UsageError(`${parent.id} cannot be the parent of ${task.id}: the task would be part of itself.`);
  }
  return parent.uid;
}
