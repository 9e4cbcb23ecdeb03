import { listToolCalls } from "../archive/activity.ts";
import type { Archive } from "../archive/archive.ts";
import { getEvents, type StoredEvent } from "../archive/events.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { landsWork } from "../turns/commands.ts";

/** The todo tools of Claude Code and OpenCode. Each call holds the whole list. */
const LIST_TOOLS = ["TodoWrite", "todowrite"];
const TOOLS = [...LIST_TOOLS, "TaskCreate", "TaskUpdate"];

/**
 * The items that were open on the agent's todo list at the event `row`, and that its session never ticked off. A list
 * counts as abandoned if it was not updated in the `recent` events, or not after their last commit.
 */
export function listOpenTodos(archive: Archive, row: number, recent: StoredEvent[]): string[] {
  const calls = getEvents(archive, listToolCalls(archive, sessionOfRow(row), TOOLS));
  const updated = calls.at(-1)?.id ?? 0;
  if (updated < (recent.findLast(landsWork)?.id ?? recent[0]?.id ?? 0)) return [];
  const stillOpen = readOpenItems(calls);
  return readOpenItems(calls.filter(({ id }) => id <= row)).filter((item) => stillOpen.includes(item));
}

function readOpenItems(calls: StoredEvent[]): string[] {
  const last = calls.at(-1);
  if (!last?.tool || !LIST_TOOLS.includes(last.tool)) return readOpenTasks(calls);
  return last.text.match(/(?<=^\[ \] ).+/gm) ?? [];
}

/** Tasks are numbered from 1 as they are made. */
function readOpenTasks(calls: StoredEvent[]): string[] {
  const tasks: { subject?: string; status?: string }[] = [];
  for (const { tool, text } of calls) {
    const field = (name: string): string | undefined => text.match(new RegExp(`^${name}: (.+)`, "m"))?.[1];
    if (tool === "TaskCreate") tasks.push({ subject: field("subject") });
    if (tool !== "TaskUpdate") continue;
    const task = tasks[Number(field("taskId")) - 1];
    // The list was started in another session, so its task numbers cannot be matched here.
    if (!task) return [];
    Object.assign(task, { subject: field("subject") ?? task.subject, status: field("status") ?? task.status });
  }
  return tasks.flatMap(({ subject, status }) =>
    subject && status !== "completed" && status !== "deleted" ? subject : [],
  );
}
