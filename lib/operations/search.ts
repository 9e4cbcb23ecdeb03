import type { Hit } from "../recall/hit.ts";
import { type Findings, search, searchMessages } from "../recall/search.ts";
import { formatWhen } from "../recall/when.ts";
import { indent, joinFacts } from "../text/layout.ts";
import type { Style } from "../text/style.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, flag, words } from "./operation.ts";

export default defineOperation({
  input: {
    query: words("words", "a question, or words that would be in the answer"),
    raw: flag("single messages that hold all the words, the latest first"),
    ...FILTERS,
    limit: count("at most this many hits", 10),
  },
  examples: ["search when did I fix the OpenSSL error", 'search --raw ECONNRESET --since "last month"'],
  async run({ query, raw, limit, ...filters }, caller): Promise<Findings> {
    const scope = await readScope(filters, caller);
    return (raw ? searchMessages : search)(caller.archive, query, { scope, limit });
  },
  text({ confident, hits }, style, { raw }) {
    if (hits.length === 0)
      return `Nothing in the log matches. Try ${raw ? "fewer words" : "other words"}, or run \`ccrecall sync\` if the work is very recent.`;
    const doubt = confident ? [] : [style.dim("Nothing matches all of that. These come closest:")];
    const resume = hits.find((hit) => hit.resume)?.resume;
    const onward = resume ? [style.dim(`Resume the first session: ${resume}`)] : [];
    return [...doubt, ...hits.map((hit) => formatHit(hit, style)), ...onward].join("\n\n");
  },
});

function formatHit(hit: Hit, style: Style): string {
  const { project, branch, title, summary, from, id, message, file } = hit;
  const head = joinFacts([style.bold(formatWhen(hit)), project && style.accent(project), branch, title]);
  const quotesSummary = summary?.includes(hit.snippet.replaceAll("…", "").slice(0, 40));
  const body = [...(summary && !quotesSummary ? [summary] : []), `${style.dim(`${from}:`)} ${highlight(hit, style)}`];
  const onward = id
    ? `ccrecall show ${id}${message === null ? "" : ` --around ${message}`}`
    : `ccrecall day ${file?.slice(0, 10)}`;
  return [indent(head, "  ", style, ""), indent(body.join("\n"), "  ", style), `  ${style.dim(onward)}`].join("\n");
}

function highlight({ snippet, highlights }: Hit, style: Style): string {
  return highlights.reduceRight(
    (text, [from, to]) => text.slice(0, from) + style.match(text.slice(from, to)) + text.slice(to),
    snippet,
  );
}
