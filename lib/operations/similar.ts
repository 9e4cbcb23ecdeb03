import { findLatestEvent } from "../archive/events.ts";
import { findSession } from "../archive/sessions.ts";
import { findSimilarPrompts, type SimilarPrompt } from "../insight/similar/prompts.ts";
import { formatCited, formatCommits } from "../sessions/citation.ts";
import { listSome } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, words } from "./operation.ts";

const MAX_LISTED = 3;

export default defineOperation({
  input: {
    text: words("text", "a prompt, or what it is about"),
    ...FILTERS,
    limit: count("at most this many prompts", 5),
  },
  examples: ["similar add a dark mode toggle", "similar the build fails in CI --project acme-api"],
  async run({ text, limit, ...filters }, caller) {
    const { archive } = caller;
    const asking = caller.session ? findSession(archive, caller.session) : undefined;
    const except = asking && findLatestEvent(archive, asking.id, "prompt")?.id;
    return { prompts: findSimilarPrompts(archive, text, { scope: await readScope(filters, caller), limit, except }) };
  },
  text({ prompts }, style) {
    if (prompts.length === 0)
      return "No earlier prompt is like that. `ccrecall search` looks at replies and commands too.";
    return prompts.map((prompt) => formatPrompt(prompt, style)).join("\n\n");
  },
});

function formatPrompt(found: SimilarPrompt, style: Style): string {
  const { prompt, outcome, conclusion, files, commits, failing, followUp } = found;
  return formatCited(
    found,
    [
      ["asked", prompt],
      ["ended", conclusion ?? outcome],
      ["changed", listSome(files, MAX_LISTED)],
      ["committed", formatCommits(commits)],
      ["left failing", failing],
      ["you then said", followUp],
    ],
    style,
  );
}
