import type { Choice } from "../insight/decisions/choices.ts";
import { type Decision, findDecisions } from "../insight/decisions/decisions.ts";
import { formatCited, joinFindings } from "../sessions/citation.ts";
import type { Style } from "../text/style.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, optionalWords } from "./operation.ts";

const LABELS: Record<Choice["from"], string> = {
  user: "you said",
  answer: "you chose",
  plan: "the plan says",
  agent: "the agent said",
  summary: "the log says",
  thread: "the thread says",
};

export default defineOperation({
  input: {
    words: optionalWords("words", "only decisions that hold all these words"),
    ...FILTERS,
    limit: count("at most this many decisions", 10),
  },
  examples: ["decisions --project acme-api", "decisions postgres"],
  async run({ words = "", limit, ...filters }, caller) {
    const found = findDecisions(caller.archive, words, await readScope(filters, caller), limit + 1);
    return { decisions: found.slice(0, limit), more: found.length > limit };
  },
  text({ decisions, more }, style) {
    if (decisions.length === 0) return "No decisions found. `ccrecall search` also finds those never put as one.";
    return joinFindings(
      decisions.map((decision) => formatDecision(decision, style)),
      more,
      style,
    );
  },
});

function formatDecision(found: Decision, style: Style): string {
  const { question, from, decision, over, why } = found;
  return formatCited(
    found,
    [
      ["asked", question],
      [LABELS[from], decision],
      ["over", over],
      ["why", why],
    ],
    style,
  );
}
