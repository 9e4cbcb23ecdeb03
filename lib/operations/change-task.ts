import { abbreviateSession } from "../archive/sessions.ts";
import { redact } from "../redact/redact.ts";
import { UsageError } from "../system/errors.ts";
import { keepIdentity, loadIdentity } from "../system/identity.ts";
import { type Board, loadBoard } from "../tasks/board.ts";
import { appendChange, type Change } from "../tasks/changes.ts";
import { NONE, readFields } from "../tasks/fields.ts";
import { createUid, readOutsideId, requireTask } from "../tasks/ids.ts";
import { findProjectKeyAt } from "../tasks/project.ts";
import { EFFORTS, PRIORITIES, STATUSES } from "../tasks/task.ts";
import { requireSession } from "./filters.ts";
import { type Caller, defineOperation, flag, type InputOf, optionalChoice, text } from "./operation.ts";

const OUTCOMES = {
  add: "Added",
  edit: "Changed",
  done: "Finished",
  reopen: "Reopened",
  remove: "Removed",
  link: "Linked",
  unlink: "Unlinked",
};

export type TaskAction = keyof typeof OUTCOMES;

const INPUT = {
  action: { ...optionalChoice("action", "what to do", Object.keys(OUTCOMES) as TaskAction[]), required: true },
  id: text("id", "the task's id; to link or unlink, also an external id such as JIRA-123"),
  title: text("title", "what is to be done"),
  milestone: flag("make it a milestone"),
  step: flag("make a milestone a step again"),
  status: optionalChoice("status", "its status; a new task is todo", STATUSES),
  priority: optionalChoice("priority", "its priority; a new task is normal", PRIORITIES),
  effort: optionalChoice("effort", "how much work it is", [...EFFORTS, NONE]),
  tags: text("tags", `with commas between them, or "${NONE}"`),
  parent: text("id", `the task that it is part of, or "${NONE}"`),
  project: text("name", `its project, or "${NONE}"; a new task gets its parent's or this folder's`),
  session: { ...text("id", "the session to link or unlink: the start of its id"), fallback: "current" },
  yes: flag("confirm a removal, which cannot be undone"),
};

type Input = InputOf<typeof INPUT>;
type Plan = Omit<Change, "time">;

export default defineOperation({
  input: INPUT,
  examples: [
    'task add "Ship invoices" --milestone',
    'task add "Round the tax once" --parent k3x9 --priority high',
    'task edit k3x9 --status doing --title "Ship credit notes"',
    "task done k3x9",
    "task reopen k3x9",
    "task remove k3x9 --yes",
    "task link k3x9",
    "task link JIRA-123 --session 5b1f03aa",
    "task unlink JIRA-123 --session 5b1f03aa",
  ],
  async run(input, caller) {
    const before = loadBoard();
    const identity = loadIdentity();
    const plan =
      input.action === "add"
        ? await planTask(before, input, caller, identity.machine)
        : planChange(before, input, caller);
    keepIdentity(identity);
    // A change comes after all that it has seen, even if another machine's clock is ahead.
    appendChange(identity.machine, { time: Math.max(Date.now(), before.latest + 1), ...plan });
    const task = (plan.removed ? before : loadBoard()).tasks.get(plan.id) ?? null;
    const session = plan.link ?? plan.unlink;
    return {
      action: input.action as TaskAction,
      id: task?.id ?? plan.id,
      task,
      session: session ? abbreviateSession(caller.archive, session) : null,
    };
  },
  text: ({ action, id, task, session }) =>
    `${OUTCOMES[action]} ${session ? `session ${session} and ` : ""}${id}${task ? `: ${task.title}` : ""}`,
});

async function planTask(board: Board, input: Input, { archive, cwd }: Caller, machine: string): Promise<Plan> {
  const set = readFields(archive, board, { ...input, title: input.title ?? "" });
  if (set.project === undefined) {
    set.project = board.tasks.get(set.parent ?? "")?.project ?? (await findProjectKeyAt(archive, cwd));
  }
  return { id: createUid(machine), set };
}

function planChange(board: Board, input: Input, caller: Caller): Plan {
  if (input.action === "link" || input.action === "unlink") return planLink(board, input, caller);
  const task = requireTask(board, input.id);
  switch (input.action) {
    case "done":
      return { id: task.uid, set: { status: "done" } };
    case "reopen":
      return { id: task.uid, set: { status: "todo" } };
    case "remove":
      if (!input.yes) throw new UsageError(`Removing "${task.title}" cannot be undone. Confirm it with "yes".`);
      return { id: task.uid, removed: true };
    default: {
      const set = readFields(caller.archive, board, input, task);
      if (Object.keys(set).length === 0) throw new UsageError("Say what to change, such as --title or --status.");
      return { id: task.uid, set };
    }
  }
}

function planLink(board: Board, { action, id: target, session = "current" }: Input, caller: Caller): Plan {
  const id = readOutsideId(redact(target ?? "")) ?? requireTask(board, target).uid;
  if (action === "link") return { id, link: requireSession(session, caller).uid };
  const linked = board.links.get(id);
  // A session of another machine may be linked, yet unknown to this archive.
  const uid = linked?.has(session) ? session : requireSession(session, caller).uid;
  if (!linked?.has(uid)) throw new UsageError(`Session ${uid} is not linked to ${target}.`);
  return { id, unlink: uid };
}
