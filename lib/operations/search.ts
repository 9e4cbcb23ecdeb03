import { basename } from "node:path";
import { projectAround } from "../projects/lookup.ts";
import { addsToSnippet, formatWhen, type Hit } from "../recall/hit.ts";
import { type Findings, search } from "../recall/search.ts";
import { labelOfAgent } from "../sources/agents.ts";
import { indent, joinFacts } from "../text/layout.ts";
import type { Style } from "../text/style.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, flag, text, words } from "./operation.ts";

export default defineOperation({
  input: {
    query: words("words", "a question, or words that would be in the answer"),
    raw: flag("single messages that hold all the words, the latest first"),
    tool: text("name", "with --raw, only calls of this tool, such as Edit or Bash"),
    ...FILTERS,
    limit: count("at most this many hits", 10),
  },
  examples: ["search when did I fix the OpenSSL error", 'search --raw ECONNRESET --since "last month"'],
  async run({ query, raw, tool, limit, ...filters }, caller): Promise<Findings> {
    const scope = await readScope(filters, caller);
    if (raw || tool)
      return (await import("../recall/raw-search.ts")).searchMessages(caller.archive, query, {
        scope: { ...scope, tool },
        limit,
      });
    return search(caller.archive, query, { scope, limit, currentProject: projectAround(caller.archive, caller.cwd) });
  },
  text({ confident, hits, missing }, style, { raw }) {
    if (hits.length === 0)
      return `Nothing in the log matches. Try ${raw ? "fewer words" : "other words"}, or run \`ccrecall sync\` if the work is very recent.`;
    const doubt = confident
      ? []
      : [
          style.bad(
            `The log seems to have no such work${missing.length > 0 ? ` (no match for ${missing.slice(0, 4).join(", ")})` : ""}. The closest:`,
          ),
        ];
    const resume = hits.find((hit) => hit.resume)?.resume;
    const onward = resume ? [style.dim(`Resume the first session: ${resume}`)] : [];
    return [...doubt, ...hits.map((hit) => formatHit(hit, style)), ...onward].join("\n\n");
  },
});

function formatHit(hit: Hit, style: Style): string {
  const { kind, project, branch, title, summary, from, id, message, file } = hit;
  const head = joinFacts([
    style.bold(formatWhen(hit)),
    project && style.accent(project),
    branch,
    labelOfAgent(hit.agent),
    title,
  ]);
  const body = [...(addsToSnippet(hit) ? [summary] : []), `${style.dim(`${from}:`)} ${highlight(hit, style)}`];
  const onward = id
    ? `ccrecall show ${id}${message === null ? "" : ` --around ${message}`}`
    : `ccrecall ${kind === "thread" ? "threads" : "day"} ${basename(file ?? "", ".md")}`;
  return [indent(head, "  ", style, ""), indent(body.join("\n"), "  ", style), `  ${style.dim(onward)}`].join("\n");
}

function highlight({ snippet, highlights }: Hit, style: Style): string {
  return highlights.reduceRight(
    (text, [from, to]) => text.slice(0, from) + style.match(text.slice(from, to)) + text.slice(to),
    snippet,
  );
}
