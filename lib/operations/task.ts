import { requireProjects } from "../projects/lookup.ts";
import { UsageError } from "../system/errors.ts";
import { type Board, loadBoard } from "../tasks/board.ts";
import { readOutsideId } from "../tasks/ids.ts";
import { isInProjects } from "../tasks/project.ts";
import { isOpen, PRIORITIES, STATUSES, type Task } from "../tasks/task.ts";
import { formatDetail, formatMilestone, formatTasks } from "../tasks/text.ts";
import { arrangeTasks, describeMilestones, describeTarget } from "../tasks/views.ts";
import { FILTERS, requireSession } from "./filters.ts";
import { type Caller, defineOperation, flag, type InputOf, optionalChoice, text } from "./operation.ts";

const INPUT = {
  view: {
    ...text("view", "what to show; list by default"),
    position: "word" as const,
    choices: ["list", "show", "roadmap"],
  },
  id: { ...text("id", "for show: a task's id, or an external id such as JIRA-123"), position: "word" as const },
  project: FILTERS.project,
  session: text("id", 'only what this session is linked to: the start of its id, or "current"'),
  status: optionalChoice("status", "only with this status", STATUSES),
  priority: optionalChoice("priority", "only with this priority", PRIORITIES),
  tag: text("tag", "only with this tag"),
  all: flag("include tasks that are done"),
};

export default defineOperation({
  input: INPUT,
  examples: ["task", "task list --session current", "task show JIRA-123", "task roadmap --project acme-api"],
  async run(input, caller) {
    const { archive } = caller;
    const board = loadBoard();
    if (input.view === "show") return describeTarget(archive, board, input.id);
    if (input.id !== undefined) throw new UsageError(`Only \`task show\` takes an id, such as "${input.id}".`);
    const linked =
      input.session === undefined ? undefined : listLinked(board, requireSession(input.session, caller).uid);
    const tasks = chooseTasks(board, input, caller).filter(({ uid }) => linked?.includes(uid) ?? true);
    if (input.view !== "roadmap") {
      return { tasks: arrangeTasks(archive, tasks), outside: linked?.filter(readOutsideId) ?? [] };
    }
    const milestones = tasks.filter(({ milestone }) => milestone);
    return { milestones: await describeMilestones(archive, board, milestones) };
  },
  text(result, style) {
    if ("children" in result) return formatDetail(result, style);
    if (result.milestones) {
      const blocks = result.milestones.map((milestone) => formatMilestone(milestone, style));
      return blocks.join("\n\n") || "No milestones found. `ccrecall task add TITLE --milestone` adds one.";
    }
    const { tasks, outside } = result;
    const parts = [
      tasks.length > 0 && formatTasks(tasks, style),
      outside.length > 0 && `External ids: ${outside.join(", ")}`,
    ];
    return (
      parts.filter(Boolean).join("\n\n") ||
      "No tasks found. `ccrecall task add TITLE` adds one; --all shows those done."
    );
  },
});

function listLinked({ links }: Board, session: string): string[] {
  return [...links].filter(([, sessions]) => sessions.has(session)).map(([target]) => target);
}

function chooseTasks({ tasks }: Board, input: InputOf<typeof INPUT>, { archive }: Caller): Task[] {
  const { view, project, session, status, priority, tag, all } = input;
  const projects = project === undefined ? undefined : requireProjects(archive, project);
  const wantsDone = all || view === "roadmap" || session !== undefined;
  return [...tasks.values()].filter(
    (task) =>
      (status ? task.status === status : wantsDone || isOpen(task)) &&
      (!priority || task.priority === priority) &&
      (!tag || task.tags.includes(tag.toLowerCase().replace(/^#/, ""))) &&
      (!projects || isInProjects(archive, task, projects)),
  );
}
