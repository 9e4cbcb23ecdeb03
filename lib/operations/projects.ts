import { listPlaces, listProjectActivity, listProjects } from "../archive/projects.ts";
import { addSums } from "../cost/cost.ts";
import { formatDollars } from "../cost/format.ts";
import { listDayCosts, totalHours } from "../sessions/totals.ts";
import { groupBy, unique } from "../system/collections.ts";
import { isAbsolute } from "../system/folders.ts";
import { formatDate, formatDuration, MINUTE, toIso } from "../system/time.ts";
import { indent, joinFacts } from "../text/layout.ts";
import { countOf, listSome } from "../text/shorten.ts";
import { FILTERS, readScope } from "./filters.ts";
import { defineOperation } from "./operation.ts";

export default defineOperation({
  input: { since: FILTERS.since, until: FILTERS.until, project: FILTERS.project },
  examples: ["projects", "projects --since 30d"],
  async run(filters, caller) {
    const { archive } = caller;
    const scope = await readScope(filters, caller);
    const places = listPlaces(archive);
    const costs = groupBy(listDayCosts(archive, scope), ({ project }) => project);
    const minutes = new Map(totalHours(archive, scope).projects.map(({ project, minutes }) => [project, minutes]));
    const activity = listProjectActivity(archive, scope);
    const isFiltered = Object.values(filters).some(Boolean);
    const projects = listProjects(archive)
      .filter(({ id }) => activity.has(id) || !isFiltered)
      .map(({ id, label, keys }) => {
        const paths = keys.filter((key) => isAbsolute(key) && !key.includes("/.git/"));
        const { sessions = 0, last } = activity.get(id) ?? {};
        return {
          project: label,
          remotes: keys.filter((key) => !isAbsolute(key)),
          paths,
          worktrees: unique(places.filter(({ project }) => project === id).map(({ root }) => root)).filter(
            (root) => !paths.includes(root),
          ),
          sessions,
          last: last ? toIso(last) : null,
          minutes: minutes.get(label) ?? 0,
          cost: addSums(costs.get(label)?.map(({ sum }) => sum) ?? []),
        };
      });
    return { projects: projects.sort((a, b) => ((a.last ?? "") < (b.last ?? "") ? 1 : -1)) };
  },
  text({ projects }, style) {
    if (projects.length === 0) return "No projects yet. `ccrecall sync` finds them in your sessions.";
    const blocks = projects.map(({ project, paths, worktrees, sessions, last, minutes, cost }) => {
      const facts = last
        ? [
            `last ${formatDate(Date.parse(last))}`,
            countOf(sessions, "session"),
            formatDuration(minutes * MINUTE),
            formatDollars(cost),
          ]
        : ["no sessions"];
      const where = [...paths, ...(worktrees.length > 0 ? [`worktrees: ${listSome(worktrees, 2)}`] : [])];
      return `${joinFacts([style.accent(project), ...facts])}\n${style.dim(indent(where.join("\n"), "  ", style))}`;
    });
    return `${blocks.join("\n")}\n\n${style.dim("Dollars are an API equivalent.")}`;
  },
});
