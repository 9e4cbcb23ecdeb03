import type { StoredEvent } from "../../lib/archive/events.ts";
import { positionOfRow } from "../../lib/archive/ids.ts";
import { type Finding, type Findings, idOfDecision } from "../../lib/events/findings.ts";
import type { ShownEntry } from "./material.ts";
import type { Answer } from "./prompt.ts";

/** For each entry, the findings that cite one of its messages, of a kind that can support them. */
export function checkFindings(shown: ShownEntry[], answers: (Answer | undefined)[]): Findings[] {
  return shown.map((entry, index) => {
    const { decisions = [], rules = [], open = [], errors = [] } = answers[index] ?? {};
    return {
      decisions: keepCited(entry, decisions, canDecide).map(([{ at, what, why, over, contradicts }, event]) => ({
        ...cite(what, event),
        why,
        over,
        by: findDecider(event),
        contradicts: contradicts === at ? "" : findDecisionId(contradicts, entry, shown, answers),
      })),
      rules: keepCited(entry, rules, (event, { quote }) => isTyped(event) && holdsQuote(event.text, quote)).map(
        ([{ rule }, event]) => cite(rule, event),
      ),
      open: keepCited(entry, open).map(([{ what }, event]) => cite(what, event)),
      errors: keepCited(entry, errors).map(([{ error, fix }, event]) => ({ ...cite(error, event), fix })),
    };
  });
}

function keepCited<Item extends { at: number }>(
  { messages }: ShownEntry,
  items: Item[],
  bearsOut: (event: StoredEvent, item: Item) => boolean = () => true,
): [Item, StoredEvent][] {
  return items.flatMap((item): [Item, StoredEvent][] => {
    const event = messages.get(item.at);
    return event && bearsOut(event, item) ? [[item, event]] : [];
  });
}

function cite(text: string, { id }: StoredEvent): Finding {
  return { text, message: String(positionOfRow(id)) };
}

/** A command decides nothing, and neither does a plan that was not accepted. */
function canDecide({ kind, action, outcome }: StoredEvent): boolean {
  return kind !== "tool" || (action === "plan" && outcome === "ok");
}

function findDecider(event: StoredEvent): string {
  if (event.action === "plan") return "plan";
  return isTyped(event) ? "user" : "agent";
}

function isTyped({ kind, subagent, headless }: StoredEvent): boolean {
  return kind === "prompt" && !subagent && !headless;
}

/** Letter case and punctuation are ignored. An ellipsis in the quote stands for words that were left out. */
function holdsQuote(text: string, quote: string): boolean {
  const lettersOf = (words: string): string => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return lettersOf(quote) !== "" && quote.split(/…|\.{3}/).every((part) => lettersOf(text).includes(lettersOf(part)));
}

/** The number refers to an earlier decision that was shown, or to the message that a decision of this project cites. */
function findDecisionId(
  number: number | undefined,
  { project }: ShownEntry,
  shown: ShownEntry[],
  answers: (Answer | undefined)[],
): string {
  const [text, another] = shown.flatMap((entry, index) => {
    if (number === undefined || entry.project !== project) return [];
    const cited = entry.messages.has(number) ? answers[index]?.decisions.filter(({ at }) => at === number) : [];
    return entry.onRecord.get(number) ?? cited?.map(({ what }) => what) ?? [];
  });
  return text && !another ? idOfDecision({ text }) : "";
}
