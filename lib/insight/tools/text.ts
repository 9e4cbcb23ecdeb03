import { type Citation, formatCited } from "../../sessions/citation.ts";
import { formatTable, indent, joinFacts } from "../../text/layout.ts";
import { countOf, listSome } from "../../text/shorten.ts";
import type { Style } from "../../text/style.ts";
import type { Sequence, ToolUse } from "./use.ts";
import type { WorkingCommand } from "./working-commands.ts";

const MAX_PROJECTS = 3;

export interface ToolReport {
  /** Null for all. */
  projects: string[] | null;
  sessions: number;
  /** How many more were in scope, and not counted. */
  olderSessions: number;
  tools: ToolUse[];
  sequences: Sequence[];
  commands: WorkingCommand[];
  failures: (Citation & { call: string; error: string })[];
}

/** `name` is the tool that was asked for. */
export function formatToolReport(report: ToolReport, name: string | undefined, style: Style): string {
  const { projects, sessions, tools, sequences, commands, failures } = report;
  if (sessions === 0) return "No sessions found. `ccrecall sync` reads any that are new.";
  const where = describeScope(report);
  if (tools.length === 0) return indent(`No ${name ? `calls of ${name}` : "tool calls"} ${where}.`, "", style);
  const section = (title: string, items: string[], gap = "\n"): string[] =>
    items.length > 0 ? [`${style.bold(title)}\n${items.join(gap)}`] : [];
  const working = commands.map((command) => formatCommand(command, projects?.length !== 1, style));
  const failed = failures.map((failure) => formatFailure(failure, style));
  return [
    ...section(indent(`Tools ${where}`, "", style), [formatUse(tools, style)]),
    ...section("Common sequences", sequences.map(formatSequence)),
    ...section("Commands that work", working),
    ...section("Latest failures", failed, "\n\n"),
  ].join("\n\n");
}

function describeScope({ projects, sessions, olderSessions }: ToolReport): string {
  const counted =
    olderSessions > 0
      ? `the latest ${sessions} sessions (--until reaches ${olderSessions} more)`
      : countOf(sessions, "session");
  return `in ${projects ? listSome(projects, MAX_PROJECTS) : "all projects"}, in ${counted}`;
}

function formatUse(tools: ToolUse[], style: Style): string {
  return formatTable(
    tools,
    [
      { title: "calls", right: true, cell: ({ calls }) => String(calls) },
      { title: "failed", right: true, cell: ({ failed }) => String(failed) },
      {
        title: "rate",
        right: true,
        cell: ({ failureRate: rate }) => (rate === null ? "–" : `${(100 * rate).toFixed(1)}%`),
      },
      { title: "declined", right: true, cell: ({ declined }) => String(declined) },
      { title: "tool", cell: ({ tool }) => tool },
    ],
    style,
  );
}

function formatSequence({ tools, count }: Sequence): string {
  return `  ${tools.join(" → ")} (${count} times)`;
}

function formatCommand(working: WorkingCommand, namesProject: boolean, style: Style): string {
  const { command, project, folder, passed, runs, pointer } = working;
  const facts = joinFacts([
    namesProject && project,
    folder !== "." && `in ${folder}`,
    `passed ${passed} of ${runs}`,
    pointer,
  ]);
  return `  ${command}\n    ${style.dim(facts)}`;
}

function formatFailure(failure: ToolReport["failures"][number], style: Style): string {
  return formatCited(
    failure,
    [
      ["call", failure.call],
      ["error", failure.error],
    ],
    style,
  );
}
