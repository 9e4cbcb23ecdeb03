import type { Command } from "commander";
import changeTask, { type TaskAction } from "../../../lib/operations/change-task.ts";
import type { Fields, Operation } from "../../../lib/operations/operation.ts";
import { loadBoard } from "../../../lib/tasks/board.ts";
import { requireTask } from "../../../lib/tasks/ids.ts";
import { defineFromOperation } from "../from-operation.ts";

const { action: _action, id: anyId, title, step, session, yes, ...details } = changeTask.input;
const target = { ...anyId, position: "word", required: true } as const;
const id = { ...target, help: "the task's id" };

const ACTIONS: Record<TaskAction, [summary: string, input: Fields]> = {
  add: ["add a next step or a milestone", { title: { ...title, position: "words", required: true }, ...details }],
  edit: ["change a task", { id, title, step, ...details }],
  done: ["mark a task as done", { id }],
  reopen: ["mark a task as still to do", { id }],
  remove: ["delete a task permanently; its subtasks are kept", { id, yes }],
  link: ["link a session to a task or an external id", { id: target, session }],
  unlink: ["undo a link", { id: target, session }],
};

/** Reading tasks is an operation. Each subcommand here is one action of the operation that changes them. */
export default function define(command: Command): void {
  command.usage("[list | show <id> | roadmap | <command>] [options]");
  for (const [action, [summary, input]] of Object.entries(ACTIONS)) {
    defineFromOperation(command.command(action).description(summary), narrowOperation(changeTask, action, input));
  }
}

function narrowOperation(operation: Operation, action: string, input: Fields): Operation {
  return {
    ...operation,
    input,
    examples: operation.examples.filter((example) => example.startsWith(`task ${action} `)),
    async run(given, caller) {
      const agreed = action === "remove" && !given.yes ? await confirmRemoval(String(given.id)) : {};
      return operation.run({ ...given, ...agreed, action }, caller);
    },
  };
}

async function confirmRemoval(id: string): Promise<{ yes: true }> {
  const { title } = requireTask(loadBoard(), id);
  const { confirm } = await import("../foreground.ts");
  if (!(await confirm(`Remove "${title}" for good?`, false))) throw new Error("Cancelled. Nothing was changed.");
  return { yes: true };
}
