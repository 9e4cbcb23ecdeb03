import { join } from "node:path";
import { appendLines, listFolder, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { EFFORTS, PRIORITIES, STATUSES, type TaskFields } from "./task.ts";

/** One line of a machine's file. */
export interface Change {
  time: number;
  /** A task's `uid` or, for a link, also an external id. */
  id: string;
  set?: Partial<TaskFields>;
  removed?: boolean;
  /** The session to link, by the id that its agent gave it. */
  link?: string;
  unlink?: string;
}

const CHECKS: Record<keyof TaskFields, (value: unknown) => boolean> = {
  title: isLine,
  milestone: (value) => typeof value === "boolean",
  status: (value) => STATUSES.some((status) => status === value),
  priority: (value) => PRIORITIES.some((priority) => priority === value),
  effort: (value) => value === null || EFFORTS.some((effort) => effort === value),
  tags: (value) => Array.isArray(value) && value.every(isLine),
  parent: (value) => value === null || isLine(value),
  project: (value) => value === null || isLine(value),
};

/** Every machine's changes, in an order that does not depend on which file holds them. */
export function readChanges(): Change[] {
  return listFolder(paths.tasks)
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => readText(join(paths.tasks, name))?.split("\n") ?? [])
    .map((line) => line.trim())
    .filter(Boolean)
    .sort()
    .flatMap(parseChange)
    .sort((a, b) => a.time - b.time);
}

/** The line is appended in one write, so that concurrent commands cannot interleave. */
export function appendChange(machine: string, change: Change): void {
  appendLines(join(paths.tasks, `${machine}.jsonl`), `${JSON.stringify(change)}\n`);
}

// The fields are checked by hand, because the prompt hook reads these files and loading a schema library would slow it
// down.
function parseChange(line: string): Change[] {
  try {
    const { time, id, set, removed, link, unlink } = JSON.parse(line);
    if (typeof time !== "number" || Number.isNaN(new Date(time).getTime()) || !isLine(id)) return [];
    if (![link, unlink].every((session) => session === undefined || isLine(session))) return [];
    const fields = Object.entries(CHECKS).flatMap(([name, check]) => (check(set?.[name]) ? [[name, set[name]]] : []));
    return [{ time, id, set: set && Object.fromEntries(fields), removed: removed === true, link, unlink }];
  } catch {
    return [];
  }
}

function isLine(value: unknown): value is string {
  return typeof value === "string" && /^\P{Cc}+$/u.test(value);
}
