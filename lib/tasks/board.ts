import { remember } from "../system/collections.ts";
import { toIso } from "../system/time.ts";
import { type Change, readChanges } from "./changes.ts";
import { compareUrgency, DEFAULT_FIELDS, type Task } from "./task.ts";

const SHORTEST_ID = 4;

/** The tasks and links that result from applying all changes. */
export interface Board {
  /** By `uid`, the most urgent first. */
  tasks: Map<string, Task>;
  /** The sessions of each task and external id. */
  links: Map<string, Set<string>>;
  /** The time of the latest change. */
  latest: number;
}

/** The latest change of each field wins, and a removal is final. */
export function loadBoard(): Board {
  const changes = readChanges();
  const removed = new Set(changes.filter((change) => change.removed).map(({ id }) => id));
  const board: Board = { tasks: new Map(), links: new Map(), latest: changes.at(-1)?.time ?? 0 };
  for (const change of changes) if (!removed.has(change.id)) applyChange(board, change);

  // A task has no title until the file of the machine that added it arrives.
  const tasks = [...board.tasks.values()].filter(({ title }) => title).sort(compareUrgency);
  board.tasks = new Map(tasks.map((task) => [task.uid, task]));
  for (const task of tasks) if (task.parent && !board.tasks.has(task.parent)) task.parent = null;
  abbreviateIds(tasks);
  return board;
}

/** Whether the task is `ancestor` or lies anywhere below it. */
export function isWithin({ tasks }: Board, uid: string, ancestor: string): boolean {
  for (let at: string | null | undefined = uid; at; at = tasks.get(at)?.parent) if (at === ancestor) return true;
  return false;
}

export function listDescendants(board: Board, { uid }: Task): Task[] {
  return [...board.tasks.values()].filter(({ parent }) => parent && isWithin(board, parent, uid));
}

function applyChange(board: Board, { time, id, set, link, unlink }: Change): void {
  if (link) remember(board.links, id, () => new Set()).add(link);
  if (unlink) board.links.get(id)?.delete(unlink);
  if (!set) return;
  const updated = toIso(time);
  const task = board.tasks.get(id) ?? { id, uid: id, ...DEFAULT_FIELDS, created: updated };
  // Changes from two machines can together form a cycle of parents. The later change of parent is then ignored.
  const kept = set.parent && isWithin(board, set.parent, id) ? { parent: task.parent } : {};
  board.tasks.set(id, { ...task, ...set, ...kept, updated });
}

function abbreviateIds(tasks: Task[]): void {
  const sorted = tasks.toSorted((a, b) => (a.uid < b.uid ? -1 : 1));
  sorted.forEach((task, index) => {
    const neighbours = [sorted[index - 1], sorted[index + 1]];
    let length = SHORTEST_ID;
    while (length < task.uid.length && neighbours.some((other) => other?.uid.startsWith(task.uid.slice(0, length)))) {
      length++;
    }
    task.id = task.uid.slice(0, length);
  });
}
