import { projectAround } from "../projects/lookup.ts";
import { formatDoubt, formatHit, formatHitBriefly, formatPointer } from "../recall/format.ts";
import type { Hit } from "../recall/hit.ts";
import type { NoteLoader } from "../recall/remembered-hits.ts";
import { search } from "../recall/search.ts";
import { loadMatchingNotes } from "../remembered/load-matching.ts";
import { UsageError } from "../system/errors.ts";
import { indent } from "../text/layout.ts";
import type { Style } from "../text/style.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, flag, text, texts, words } from "./operation.ts";

const MAX_WORDINGS = 8;
const DEFAULT_LIMIT = 10;
/** Of the hits that are not quoted, this many get a line, unless the limit was raised. */
const LISTED = 4;
/** When nothing matches closely, this many hits get a full line. */
const NEAREST = 3;
const SHORT_LINE = 70;

export default defineOperation({
  input: {
    query: words("words", "a question, or words that would be in the answer"),
    or: texts("words", "other wordings of the same question, searched along with it"),
    raw: flag("single messages that hold all the words, the latest first"),
    tool: text("name", "with --raw, only calls of this tool, such as Edit or Bash"),
    ...FILTERS,
    limit: count("at most this many hits", DEFAULT_LIMIT),
  },
  examples: [
    "search when did I fix the OpenSSL error",
    'search "login loops forever" --or "redirect cookie" --or "SameSite"',
    'search --raw ECONNRESET --since "last month"',
  ],
  async run({ query, or, raw, tool, limit, ...filters }, { archive, cwd, session }) {
    if (or.length >= MAX_WORDINGS)
      throw new UsageError(`A search may have ${MAX_WORDINGS} wordings, and this one has ${or.length + 1}.`);
    const scope = await readScope(filters, { archive, cwd, session });
    const remembered: NoteLoader = (mayMatch) => loadMatchingNotes(archive, cwd, mayMatch, scope);
    const options = { scope: { ...scope, tool }, limit, remembered, currentProject: projectAround(archive, cwd) };
    const find = raw || tool ? (await import("../recall/raw-search.ts")).searchMessages : search;
    const { confident, hits, missing } = await find(archive, [query, ...or], options);
    return { confident, hits, missing };
  },
  text({ confident, hits, missing }, style, { raw, limit }) {
    const [first] = hits;
    if (!first) {
      const advice = raw ? "No message holds all of that. Try fewer or other words." : formatDoubt(missing);
      return `${advice} If the work is very recent, run \`ccrecall sync\`.`;
    }
    const quoted = confident ? hits.filter(({ excerpts }) => excerpts.length > 0) : [];
    const others = hits
      .filter((hit) => !quoted.includes(hit))
      .slice(0, limit > DEFAULT_LIMIT ? undefined : LISTED)
      .map((hit, place) => formatHitBriefly(hit, style, confident || place >= NEAREST ? SHORT_LINE : undefined));
    const heading = confident ? style.dim("Weaker matches:") : style.bad(`${formatDoubt(missing)} The nearest:`);
    const resume = quoted.find((hit) => hit.resume)?.resume;
    return [
      ...quoted.map((hit) => formatInFull(hit, style)),
      others.length > 0 && [indent(heading, "", style), ...others].join("\n"),
      style.dim(
        resume ? `Resume the first session: ${resume}` : confident ? "" : `To read on: ${formatPointer(first)}`,
      ),
    ]
      .filter(Boolean)
      .join("\n\n");
  },
});

function formatInFull(hit: Hit, style: Style): string {
  return `${formatHit(hit, style)}\n  ${style.dim(formatPointer(hit))}`;
}
