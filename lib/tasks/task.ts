export const STATUSES = ["todo", "doing", "blocked", "done"] as const;
export const PRIORITIES = ["high", "normal", "low"] as const;
export const EFFORTS = ["small", "medium", "large"] as const;

export interface TaskFields {
  title: string;
  milestone: boolean;
  status: (typeof STATUSES)[number];
  priority: (typeof PRIORITIES)[number];
  effort: (typeof EFFORTS)[number] | null;
  tags: string[];
  /** The parent's `uid`. */
  parent: string | null;
  /** One of the project's keys: a remote, or else a folder. */
  project: string | null;
}

/** A milestone or a next step. */
export interface Task extends TaskFields {
  /** Random characters, then the name of the machine that added it. */
  uid: string;
  /** The shortest unique start of `uid`, which commands show and accept. */
  id: string;
  created: string;
  updated: string;
}

export const DEFAULT_FIELDS: TaskFields = {
  title: "",
  milestone: false,
  status: "todo",
  priority: "normal",
  effort: null,
  tags: [],
  parent: null,
  project: null,
};

export function isOpen({ status }: TaskFields): boolean {
  return status !== "done";
}

/** Sorts by status, with the tasks in progress first, and then by priority. */
export function compareUrgency(one: TaskFields, other: TaskFields): number {
  const order = ["doing", "todo", "blocked", "done"];
  return (
    order.indexOf(one.status) - order.indexOf(other.status) ||
    PRIORITIES.indexOf(one.priority) - PRIORITIES.indexOf(other.priority)
  );
}
