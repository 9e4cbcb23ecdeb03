import type { Archive } from "../archive/archive.ts";
import { joinFacts } from "../text/layout.ts";
import { countOf } from "../text/shorten.ts";
import { loadBoard } from "./board.ts";
import { isInProjects } from "./project.ts";
import { isOpen, type Task } from "./task.ts";

const MAX_IN_BRIEF = 3;

/** A project's open tasks, the most urgent first. */
export function listOpenTasks(archive: Archive, project: number): Task[] {
  return [...loadBoard().tasks.values()].filter((task) => isOpen(task) && isInProjects(archive, task, [project]));
}

/** One line for each of the first few tasks, and one line that counts the rest. */
export function labelOpenTasks(tasks: Task[]): string[] {
  const lines = tasks.slice(0, MAX_IN_BRIEF).map(({ id, title, status, milestone }) => {
    return `${title} (${joinFacts([id, milestone && "milestone", status !== "todo" && status])})`;
  });
  return tasks.length > MAX_IN_BRIEF ? [...lines, countOf(tasks.length - MAX_IN_BRIEF, "more task")] : lines;
}
