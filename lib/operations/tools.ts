import type { Archive } from "../archive/archive.ts";
import { getEvents } from "../archive/events.ts";
import { type Call, listActiveSessions, listCalls, listRuns } from "../archive/look-ups.ts";
import { getProject } from "../archive/projects.ts";
import { type Citation, citeEvent, formatCited } from "../insight/citation.ts";
import { countToolUse, findSequences, type Sequence, type ToolUse } from "../insight/tools/use.ts";
import { findWorkingCommands, type WorkingCommand } from "../insight/tools/working-commands.ts";
import { projectAt } from "../projects/lookup.ts";
import { formatTable, indent, joinFacts } from "../text/layout.ts";
import { countOf, listSome, shorten } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, optionalWords } from "./operation.ts";

/** Enough to know what works today, and few enough to read at once. */
const MAX_SESSIONS = 200;
const MAX_SEQUENCES = 5;
const MAX_FAILURES = 3;
const QUOTE_LENGTH = 160;

interface Failure extends Citation {
  call: string;
  error: string;
}

export default defineOperation({
  input: {
    name: optionalWords("name", "only this tool, such as Bash, or those with this in their name"),
    ...FILTERS,
    limit: count("at most this many tools and commands", 10),
  },
  examples: ["tools", 'tools Edit --since "last week"', "tools Bash --project acme-api"],
  async run({ name, limit, ...filters }, caller) {
    const { archive } = caller;
    const asked = await readScope(filters, caller);
    const here = asked.session === undefined ? projectAt(archive, caller.cwd) : undefined;
    const scope = { ...asked, projects: asked.projects ?? (here ? [here] : undefined) };
    const active = listActiveSessions(archive, scope);
    const sessions = active.slice(0, MAX_SESSIONS).map(([session]) => session);
    const calls = listCalls(archive, sessions, scope);
    const tools = chooseTools(countToolUse(calls), name);
    const names = new Set<string | null>(tools.map(({ tool }) => tool));
    const runs = listRuns(archive, sessions, scope).filter(({ tool }) => names.has(tool));
    const sequences = findSequences(calls).filter((sequence) => sequence.tools.some((tool) => names.has(tool)));
    return {
      projects: scope.projects?.map((id) => getProject(archive, id).label) ?? null,
      sessions: sessions.length,
      olderSessions: active.length - sessions.length,
      tools: tools.slice(0, limit),
      sequences: sequences.slice(0, Math.min(limit, MAX_SEQUENCES)),
      commands: findWorkingCommands(archive, runs, limit),
      failures: name ? describeFailures(archive, calls, names) : [],
    };
  },
  text({ projects, sessions, olderSessions, tools, sequences, commands, failures }, style, { name }) {
    const where = projects ? listSome(projects, 3) : "all projects";
    const counted =
      olderSessions > 0
        ? `the latest ${sessions} sessions (--until reaches ${olderSessions} more)`
        : countOf(sessions, "session");
    if (tools.length === 0) return indent(`No calls of ${name ?? "any tool"} in ${where}, in ${counted}.`, "", style);
    const section = (title: string, items: string[], gap = "\n"): string[] =>
      items.length > 0 ? [`${style.bold(title)}\n${items.join(gap)}`] : [];
    return [
      ...section(indent(`Tools in ${where}, in ${counted}`, "", style), [formatUse(tools, style)]),
      ...section("Common sequences", sequences.map(formatSequence)),
      ...section(
        "Commands that work",
        commands.map((command) => formatCommand(command, projects?.length !== 1, style)),
      ),
      ...section(
        "Latest failures",
        failures.map((failure) =>
          formatCited(
            failure,
            [
              ["call", failure.call],
              ["error", failure.error],
            ],
            style,
          ),
        ),
        "\n\n",
      ),
    ].join("\n\n");
  },
});

function chooseTools(uses: ToolUse[], name = ""): ToolUse[] {
  const exact = uses.filter(({ tool }) => tool.toLowerCase() === name.toLowerCase());
  return exact.length > 0 ? exact : uses.filter(({ tool }) => tool.toLowerCase().includes(name.toLowerCase()));
}

function describeFailures(archive: Archive, calls: Call[], names: Set<string | null>): Failure[] {
  const failed = calls.flatMap(([id, tool, outcome]) => (outcome === "failed" && names.has(tool) ? id : []));
  const latest = getEvents(archive, failed).slice(-MAX_FAILURES).reverse();
  return latest.map((event) => ({
    ...citeEvent(archive, event),
    call: shorten(event.ref ?? event.text, QUOTE_LENGTH),
    error: shorten(event.output ?? "", QUOTE_LENGTH),
  }));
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
