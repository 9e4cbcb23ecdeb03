import type { Archive } from "../archive/archive.ts";
import { getEvents } from "../archive/events.ts";
import { type Call, listActiveSessions, listCalls, listRuns } from "../archive/look-ups.ts";
import { getProject } from "../archive/projects.ts";
import { formatToolReport, type ToolReport } from "../insight/tools/text.ts";
import { countToolUse, findSequences, type ToolUse } from "../insight/tools/use.ts";
import { findWorkingCommands } from "../insight/tools/working-commands.ts";
import { findProjectHere } from "../projects/here.ts";
import { citeEvent } from "../sessions/citation.ts";
import { shorten } from "../text/shorten.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, optionalWords } from "./operation.ts";

/** Enough to know what works today, and few enough to read at once. */
const MAX_SESSIONS = 200;
const MAX_SEQUENCES = 5;
const MAX_FAILURES = 3;
const QUOTE_LENGTH = 160;

export default defineOperation({
  input: {
    name: optionalWords("name", "only this tool, such as Bash, or those with this in their name"),
    ...FILTERS,
    limit: count("at most this many tools and commands", 10),
  },
  examples: ["tools", 'tools Edit --since "last week"', "tools Bash --project acme-api"],
  async run({ name, limit, ...filters }, caller): Promise<ToolReport> {
    const { archive } = caller;
    const asked = await readScope(filters, caller);
    const here = asked.session === undefined && !asked.projects ? findProjectHere(archive, caller.cwd) : undefined;
    const scope = { ...asked, projects: here ? [here] : asked.projects };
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
  text: (report, style, { name }) => formatToolReport(report, name, style),
});

function chooseTools(uses: ToolUse[], name = ""): ToolUse[] {
  const exact = uses.filter(({ tool }) => tool.toLowerCase() === name.toLowerCase());
  return exact.length > 0 ? exact : uses.filter(({ tool }) => tool.toLowerCase().includes(name.toLowerCase()));
}

function describeFailures(archive: Archive, calls: Call[], names: Set<string | null>): ToolReport["failures"] {
  const failed = calls.flatMap(([id, tool, outcome]) => (outcome === "failed" && names.has(tool) ? id : []));
  const latest = getEvents(archive, failed).slice(-MAX_FAILURES).reverse();
  return latest.map((event) => ({
    ...citeEvent(archive, event),
    call: shorten(event.ref ?? event.text, QUOTE_LENGTH),
    error: shorten(event.output ?? "", QUOTE_LENGTH),
  }));
}
